# Everything but main.c, so that tests can link it.
add_library(vksight_cli_parts STATIC
  convert.c
  convert_import.c
  convert_liblinear.c
  convert_svm.c
  geometry.c
  options.c
  report.c
)
vksight_configure_target(vksight_cli_parts)
target_compile_definitions(vksight_cli_parts PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(vksight_cli_parts PUBLIC . ${vksight_SOURCE_DIR}/src)
target_link_libraries(vksight_cli_parts PUBLIC vksight::core m)
find_package(ZLIB REQUIRED)
target_link_libraries(vksight_cli_parts PUBLIC ZLIB::ZLIB)

# A shared core hides these.
if(BUILD_SHARED_LIBS)
  target_sources(vksight_cli_parts PRIVATE
    ${vksight_SOURCE_DIR}/src/base/error.c
    ${vksight_SOURCE_DIR}/src/base/file.c
    ${vksight_SOURCE_DIR}/src/model/document.c
    ${vksight_SOURCE_DIR}/src/model/text.c
    ${vksight_SOURCE_DIR}/src/model/xml.c
    ${vksight_SOURCE_DIR}/src/model/yaml.c)
endif()

add_executable(vksight_cli main.c)
vksight_configure_target(vksight_cli)
target_link_libraries(vksight_cli PRIVATE vksight_cli_parts)
set_target_properties(vksight_cli PROPERTIES
  OUTPUT_NAME vksight RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
