if(NOT TARGET vksight::runner)
  return()
endif()

add_library(vksight_test_fhog STATIC harness.c)
vksight_configure_test(vksight_test_fhog)
target_include_directories(vksight_test_fhog PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(vksight_test_fhog PUBLIC vksight_test_gpu)

vksight_add_test(fhog_dlib test_dlib.c)
target_link_libraries(test_fhog_dlib PRIVATE vksight_test_fhog vksight_live_dlib)
vksight_add_test(fhog_plans test_plans.c)
target_link_libraries(test_fhog_plans PRIVATE vksight_test_fhog)

add_executable(print_dlib print_dlib.c)
vksight_configure_target(print_dlib)
set_target_properties(print_dlib PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR}/tests)
target_link_libraries(print_dlib PRIVATE vksight_live_dlib)

if(TARGET vksight_cli)
  add_test(NAME fhog_commands
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_commands.py)
  set(tests ${vksight_SOURCE_DIR}/tests)
  set_tests_properties(fhog_commands PROPERTIES LABELS opencv ENVIRONMENT
    "VKSIGHT=$<TARGET_FILE:vksight_cli>;PRINT_DLIB=$<TARGET_FILE:print_dlib>;PYTHONPATH=${tests}/cli:${tests}/video")
endif()
