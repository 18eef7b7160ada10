if(NOT TARGET vksight::runner)
  return()
endif()

add_library(vksight_test_hog STATIC harness.c)
vksight_configure_test(vksight_test_hog)
target_link_libraries(vksight_test_hog PUBLIC vksight_test_gpu vksight_test_reference)

foreach(name cases describe edges property repeat screening search)
  vksight_add_test(hog_${name} test_${name}.c)
  target_link_libraries(test_hog_${name} PRIVATE vksight_test_hog)
endforeach()

find_package(Threads REQUIRED)
target_link_libraries(test_hog_repeat PRIVATE Threads::Threads)
target_include_directories(test_hog_screening PRIVATE ${vksight_SOURCE_DIR}/src)
set_tests_properties(hog_screening PROPERTIES ENVIRONMENT VKSIGHT_TEST_AS_GPU=1)
