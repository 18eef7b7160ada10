if(NOT TARGET vksight::runner)
  return()
endif()

vksight_add_test(frame_layouts test_layouts.c)
target_link_libraries(test_frame_layouts PRIVATE vksight_test_hog)
