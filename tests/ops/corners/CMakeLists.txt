if(NOT TARGET vksight::runner)
  return()
endif()

vksight_add_test(corners_fast test_fast.c)
target_link_libraries(test_corners_fast PRIVATE vksight_test_gpu)
