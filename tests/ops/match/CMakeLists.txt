if(NOT TARGET vksight::runner)
  return()
endif()

vksight_add_test(match test_match.c reference.c)
target_link_libraries(test_match PRIVATE vksight_test_gpu)
