if(NOT TARGET vksight::runner)
  return()
endif()

foreach(name grouping hits)
  vksight_add_test(boxes_${name} test_${name}.c)
  target_link_libraries(test_boxes_${name} PRIVATE vksight_test_hog)
  vksight_repeat_as_gpu(boxes_${name})
endforeach()
