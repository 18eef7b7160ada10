if(NOT TARGET vksight::runner)
  return()
endif()

vksight_add_test(frame_layouts test_layouts.c)
target_link_libraries(test_frame_layouts PRIVATE vksight_test_hog)

vksight_add_test(frame_planes test_planes.c)
target_link_libraries(test_frame_planes PRIVATE vksight_test_support)
