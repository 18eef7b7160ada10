# A shared core hides the solver and the index.
vksight_add_test(track_association test_association.c ${vksight_SOURCE_DIR}/src/track/assign.c)
vksight_add_test(track_nearby test_nearby.c ${vksight_SOURCE_DIR}/src/track/timed/nearby.c)
foreach(name association nearby)
  target_include_directories(test_track_${name} PRIVATE ${vksight_SOURCE_DIR}/src)
  target_link_libraries(test_track_${name} PRIVATE vksight_test_support)
endforeach()

foreach(name identity late timed)
  vksight_add_test(track_${name} test_${name}.c)
  target_link_libraries(test_track_${name} PRIVATE vksight_test_support)
endforeach()

if(TARGET vksight_runner)
  vksight_add_test(track_sequence test_sequence.c)
  target_link_libraries(test_track_sequence PRIVATE vksight_test_gpu)
endif()

if(TARGET vksight_video)
  add_test(NAME track_command WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_command.py)
  set_tests_properties(track_command PROPERTIES ENVIRONMENT
    "VKSIGHT=$<TARGET_FILE:vksight_cli>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
endif()
