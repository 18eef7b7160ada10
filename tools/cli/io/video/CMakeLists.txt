# vksight-video.so, which the command loads on first use. See module.h.
include(GNUInstallDirs)
file(RELATIVE_PATH module_folder
  "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/vksight")
target_sources(vksight_cli_parts PRIVATE frames.c module.c reader.c writer.c)
set_source_files_properties(module.c TARGET_DIRECTORY vksight_cli_parts PROPERTIES
  COMPILE_DEFINITIONS CLI_MODULE_FOLDER="${module_folder}")
target_link_libraries(vksight_cli_parts PRIVATE ${CMAKE_DL_LIBS})

option(VKSIGHT_WITH_FFMPEG "Read and write video, if FFmpeg's libraries are found" ON)
find_package(PkgConfig QUIET)
if(VKSIGHT_WITH_FFMPEG AND PKG_CONFIG_FOUND)
  pkg_check_modules(VKSIGHT_FFMPEG QUIET IMPORTED_TARGET
    libavformat>=59 libavcodec libswscale libavutil)
endif()
if(NOT TARGET PkgConfig::VKSIGHT_FFMPEG)
  message(STATUS "vksight will not read video: that needs VKSIGHT_WITH_FFMPEG, pkg-config and "
                 "FFmpeg 5 or later (libavformat-dev, libavcodec-dev, libswscale-dev)")
  return()
endif()

add_library(vksight_video MODULE
  ffmpeg/container.c
  ffmpeg/decoder.c
  ffmpeg/encoder.c
  ffmpeg/planes.c
  ffmpeg/sound.c
  ffmpeg/start.c
  ../source_ahead.c
  ../../support/error.c)
vksight_configure_target(vksight_video)
target_compile_definitions(vksight_video PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(vksight_video PRIVATE ../..
  $<TARGET_PROPERTY:vksight_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(vksight_video PRIVATE PkgConfig::VKSIGHT_FFMPEG Threads::Threads m)
set_target_properties(vksight_video PROPERTIES
  PREFIX "" OUTPUT_NAME vksight-video LIBRARY_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
add_dependencies(vksight_cli vksight_video)
if(VKSIGHT_INSTALL)
  install(TARGETS vksight_video DESTINATION ${CMAKE_INSTALL_LIBDIR}/vksight)
endif()
