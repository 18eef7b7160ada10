if(NOT TARGET vksight::runner)
  return()
endif()

add_library(vksight_test_images STATIC cases.c device.c reference.c)
vksight_configure_test(vksight_test_images)
target_link_libraries(vksight_test_images PUBLIC vksight_test_gpu)

foreach(name edges operators refusals)
  vksight_add_test(images_${name} test_${name}.c)
  target_link_libraries(test_images_${name} PRIVATE vksight_test_images)
endforeach()

add_executable(print_image_cases print_cases.c)
vksight_configure_test(print_image_cases)
target_link_libraries(print_image_cases PRIVATE vksight_test_images)
add_test(NAME images_opencv WORKING_DIRECTORY ${vksight_SOURCE_DIR}
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_opencv.py
          $<TARGET_FILE:print_image_cases>)
set_tests_properties(images_opencv PROPERTIES LABELS opencv)
