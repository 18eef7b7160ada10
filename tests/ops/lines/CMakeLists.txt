foreach(name hough nonzero)
  vksight_add_test(lines_${name} test_${name}.c)
  target_link_libraries(test_lines_${name} PRIVATE vksight_test_canny)
endforeach()
