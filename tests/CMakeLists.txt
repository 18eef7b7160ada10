find_path(VKSIGHT_CMOCKA_INCLUDE_DIR cmocka.h)
find_library(VKSIGHT_CMOCKA_LIBRARY cmocka)
if(NOT VKSIGHT_CMOCKA_INCLUDE_DIR OR NOT VKSIGHT_CMOCKA_LIBRARY)
  message(FATAL_ERROR "cmocka is missing: install libcmocka-dev")
endif()

function(vksight_configure_test target)
  vksight_configure_target(${target})
  target_include_directories(${target} PRIVATE ${vksight_SOURCE_DIR}/tests)
  target_include_directories(${target} SYSTEM PRIVATE ${VKSIGHT_CMOCKA_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE vksight::core ${VKSIGHT_CMOCKA_LIBRARY} m)
endfunction()

# vksight_add_test(<name> <source>...) builds build/tests/test_<name>. Tests run from the repository
# root and name their data by relative paths, so the programs also run on another machine.
function(vksight_add_test name)
  add_executable(test_${name} ${ARGN})
  vksight_configure_test(test_${name})
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR})
endfunction()

# Runs a test again, with the kernels that a software device would not choose. Its time goes to the
# driver, and the self-test takes the same host code through the sanitizers.
function(vksight_repeat_as_gpu name)
  add_test(NAME ${name}_as_gpu COMMAND test_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR})
  set_tests_properties(${name}_as_gpu PROPERTIES LABELS unsanitized
    ENVIRONMENT VKSIGHT_TEST_AS_GPU=1)
endfunction()

# Each folder with a CMakeLists.txt holds the tests of the folder of that name in src/ or tools/.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt ops/*/CMakeLists.txt passes/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
