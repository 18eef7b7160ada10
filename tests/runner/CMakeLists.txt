if(NOT TARGET vksight_test_host)
  return()
endif()

foreach(name devices jobs watchdog)
  vksight_add_test(runner_${name} test_${name}.c)
  target_link_libraries(test_runner_${name} PRIVATE vksight_test_host)
endforeach()

vksight_add_test(runner_restarts test_restarts.c)
target_link_libraries(test_runner_restarts PRIVATE vksight_test_gpu)
