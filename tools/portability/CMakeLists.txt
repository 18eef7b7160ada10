add_executable(vksight_selftest selftest.c)
vksight_configure_target(vksight_selftest)
target_link_libraries(vksight_selftest PRIVATE vksight::runner)
set_target_properties(vksight_selftest PROPERTIES
  OUTPUT_NAME vksight-selftest RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})

# These reach into the runner, which a shared library hides.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
  add_executable(vksight_pipelines EXCLUDE_FROM_ALL dry_device.c pipelines.c)
  target_link_options(vksight_pipelines PRIVATE
    LINKER:--wrap=vks_instance_create,--wrap=vks_get_pipeline)
  add_executable(vksight_traffic EXCLUDE_FROM_ALL traffic.c)
  target_link_options(vksight_traffic PRIVATE LINKER:--wrap=vks_plan_get_pass_load)
  foreach(name pipelines traffic)
    vksight_configure_target(vksight_${name})
    target_include_directories(vksight_${name} PRIVATE ${vksight_SOURCE_DIR}/src)
    target_link_libraries(vksight_${name} PRIVATE vksight::runner)
    set_target_properties(vksight_${name} PROPERTIES
      OUTPUT_NAME vksight-${name} RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
  endforeach()
endif()
