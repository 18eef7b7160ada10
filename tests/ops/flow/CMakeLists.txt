if(TARGET vksight_runner)
  foreach(name dense sparse)
    vksight_add_test(flow_${name} test_${name}.c)
    target_link_libraries(test_flow_${name} PRIVATE vksight_test_gpu)
  endforeach()
endif()

if(TARGET vksight_cli)
  add_test(NAME flow_opencv WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_opencv.py)
  set_tests_properties(flow_opencv PROPERTIES LABELS opencv ENVIRONMENT
    "VKSIGHT=$<TARGET_FILE:vksight_cli>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
endif()
