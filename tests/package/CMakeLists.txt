# Each scenario builds host/, an outside project, in its own way.
foreach(scenario installed shared fetched core_only vendored)
  add_test(NAME package_${scenario}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.sh ${scenario} ${vksight_BINARY_DIR}
    WORKING_DIRECTORY ${vksight_SOURCE_DIR})
  set_tests_properties(package_${scenario} PROPERTIES LABELS package ENVIRONMENT
    "VERSION=${vksight_VERSION};VULKAN_INCLUDE=${VKSIGHT_VULKAN_INCLUDE_DIR}")
endforeach()

# So that the host is compiled with the project's warnings, and linted.
add_library(package_host OBJECT host/host.c watcher_only.c)
vksight_configure_target(package_host)
target_compile_definitions(package_host PRIVATE HOST_USES_RUNNER)
target_link_libraries(package_host PRIVATE vksight::runner)
