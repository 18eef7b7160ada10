# The target vksight_vendor writes the core as plain C, with its SPIR-V, into a source archive.
get_target_property(core_sources vksight_core SOURCES)
list(TRANSFORM core_sources PREPEND "${vksight_SOURCE_DIR}/src/" REGEX "^[a-z_]+/")
set(archive_name vksight-core-${PROJECT_VERSION})
file(CONFIGURE OUTPUT vendor/sources.txt CONTENT "${core_sources}")
add_custom_command(OUTPUT ${archive_name}.tar.gz
  COMMAND ${CMAKE_COMMAND} -DROOT=${vksight_SOURCE_DIR} -DNAME=${archive_name}
          -P ${vksight_SOURCE_DIR}/cmake/VendorTree.cmake
  COMMAND ${CMAKE_COMMAND} -E tar czf ../${archive_name}.tar.gz ${archive_name}
  WORKING_DIRECTORY ${vksight_BINARY_DIR}/vendor
  DEPENDS vksight_core cmake/VendorTree.cmake cmake/vendor_readme.txt VERBATIM)
if(VKSIGHT_BUILD_TESTS)
  set(by_default ALL)
endif()
add_custom_target(vksight_vendor ${by_default} DEPENDS ${archive_name}.tar.gz)
