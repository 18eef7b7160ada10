add_test(NAME bench_command WORKING_DIRECTORY ${vksight_SOURCE_DIR}
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_bench.py $<TARGET_FILE:vksight_cli>)

if(VKSIGHT_BUILD_COMPARISON)
  add_test(NAME bench_comparison WORKING_DIRECTORY ${vksight_SOURCE_DIR}
           COMMAND vksight_compare --size 320x240 examples/basketball.png)
  set_tests_properties(bench_comparison PROPERTIES LABELS opencv)
endif()
