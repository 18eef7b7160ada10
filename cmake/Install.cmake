# Install rules. Every installed file finds the others by a relative path, so the prefix can move.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

function(vksight_install_target target folder)
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH to_libraries "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${target} PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
  endif()
  install(TARGETS ${target} ${ARGN})
endfunction()

function(vksight_install_pkg_config name libraries system_libraries)
  set(folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH to_headers "${folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  list(TRANSFORM libraries PREPEND -l)
  list(REMOVE_ITEM system_libraries "")
  list(TRANSFORM system_libraries PREPEND -l REGEX "^[^/]")
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND libraries ${system_libraries})
  endif()
  list(JOIN libraries " " libraries)
  configure_file(cmake/vksight.pc.in ${name}.pc @ONLY)
  install(FILES ${vksight_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(target IN LISTS vksight_libraries)
  string(REPLACE vksight_ "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  vksight_install_target(${target} "${CMAKE_INSTALL_FULL_LIBDIR}"
    EXPORT vksight INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
if(VKSIGHT_BUILD_TOOLS)
  vksight_install_target(vksight_cli "${CMAKE_INSTALL_FULL_BINDIR}")
endif()
install(DIRECTORY include/vksight TYPE INCLUDE)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/vksight)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vksight)
configure_package_config_file(cmake/vksightConfig.cmake.in vksightConfig.cmake
  INSTALL_DESTINATION ${config_folder})
write_basic_package_version_file(vksightConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT vksight NAMESPACE vksight:: FILE vksightTargets.cmake DESTINATION ${config_folder})
install(FILES ${vksight_BINARY_DIR}/vksightConfig.cmake
              ${vksight_BINARY_DIR}/vksightConfigVersion.cmake DESTINATION ${config_folder})

vksight_install_pkg_config(vksight-core vksight_core m)
if(VKSIGHT_BUILD_RUNNER)
  vksight_install_pkg_config(vksight "vksight_runner;vksight_core" "${CMAKE_DL_LIBS};pthread;m")
endif()
if(VKSIGHT_BUILD_LEARN)
  vksight_install_pkg_config(vksight-learn "vksight_learn;vksight_runner;vksight_core"
    "${vksight_learn_needs};${CMAKE_DL_LIBS};pthread;m")
endif()
