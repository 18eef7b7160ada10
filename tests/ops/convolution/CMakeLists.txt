enable_language(CXX)
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(vksight_test_eigen STATIC eigen.cpp)
target_include_directories(vksight_test_eigen PRIVATE ${vksight_SOURCE_DIR}/tests)
target_link_libraries(vksight_test_eigen PRIVATE Eigen3::Eigen)
# More optimisation would cost more time than it saves.
target_compile_options(vksight_test_eigen PRIVATE -O1 -g0)

foreach(name filter tensor)
  vksight_add_test(convolution_${name} test_${name}.c)
  target_link_libraries(test_convolution_${name} PRIVATE vksight_test_gpu)
endforeach()
target_link_libraries(test_convolution_tensor PRIVATE vksight_test_eigen)
