add_executable(vksight_selftest selftest.c)
vksight_configure_target(vksight_selftest)
target_link_libraries(vksight_selftest PRIVATE vksight::runner)
set_target_properties(vksight_selftest PROPERTIES
  OUTPUT_NAME vksight-selftest RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
