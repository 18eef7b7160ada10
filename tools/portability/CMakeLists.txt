add_executable(vksight_selftest selftest.c)
vksight_configure_target(vksight_selftest)
target_link_libraries(vksight_selftest PRIVATE vksight::runner)
set_target_properties(vksight_selftest PROPERTIES
  OUTPUT_NAME vksight-selftest RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})

# It reaches into the runner, which a shared library hides.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
  add_executable(vksight_pipelines EXCLUDE_FROM_ALL dry_device.c pipelines.c)
  vksight_configure_target(vksight_pipelines)
  target_include_directories(vksight_pipelines PRIVATE ${vksight_SOURCE_DIR}/src)
  target_link_libraries(vksight_pipelines PRIVATE vksight::runner)
  target_link_options(vksight_pipelines PRIVATE
    LINKER:--wrap=vks_instance_create,--wrap=vks_get_pipeline)
  set_target_properties(vksight_pipelines PROPERTIES
    OUTPUT_NAME vksight-pipelines RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
endif()
