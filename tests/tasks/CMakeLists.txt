foreach(name detector follower)
  vksight_add_test(tasks_${name} test_${name}.c)
  target_link_libraries(test_tasks_${name} PRIVATE vksight_test_gpu)
endforeach()
