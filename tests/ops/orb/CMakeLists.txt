if(NOT TARGET vksight::runner)
  return()
endif()

vksight_add_test(orb test_orb.c)
target_link_libraries(test_orb PRIVATE vksight_test_gpu)
