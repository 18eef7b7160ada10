get_target_property(shaders vksight_core VKSIGHT_SHADERS)
# The self-test may have no queue that draws. tests/watcher runs these.
list(FILTER shaders EXCLUDE REGEX ^overlay_)
list(TRANSFORM shaders REPLACE "(.+)" "\"\\1\",\n")
string(JOIN "" shaders ${shaders})
file(CONFIGURE OUTPUT shader_names.inc CONTENT "${shaders}")

vksight_add_test(selftest test_selftest.c)
# One of the slow checks.
add_executable(selftest_sweep sweep.c)
vksight_configure_test(selftest_sweep)
foreach(target test_selftest selftest_sweep)
  target_include_directories(${target} PRIVATE ${vksight_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE vksight_test_gpu)
endforeach()

add_test(NAME selftest_expected
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/make_expected.py --check)
set_tests_properties(selftest_expected PROPERTIES LABELS opencv
  ENVIRONMENT PRINT_DLIB=$<TARGET_FILE:print_dlib>)

add_test(NAME selftest_programs
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py)
set_tests_properties(selftest_programs PROPERTIES LABELS unsanitized ENVIRONMENT
  "VKSIGHT=$<TARGET_FILE:vksight_cli>;VKSIGHT_SELFTEST=$<TARGET_FILE:vksight_selftest>")
