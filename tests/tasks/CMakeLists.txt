find_package(Threads REQUIRED)
foreach(name describer detector follower)
  vksight_add_test(tasks_${name} test_${name}.c)
  target_link_libraries(test_tasks_${name} PRIVATE vksight_test_gpu Threads::Threads)
endforeach()

# A shared runner hides these.
vksight_add_test(tasks_camera test_camera.c
  ${vksight_SOURCE_DIR}/src/tasks/background.c ${vksight_SOURCE_DIR}/src/tasks/cuts.c)
target_include_directories(test_tasks_camera PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(test_tasks_camera PRIVATE vksight_test_support)
