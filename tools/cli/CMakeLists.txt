# Everything but main.c, so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS commands/*.c commands/apply/*.c commands/bench/*.c
  draw/*.c io/*.c io/image/*.c io/labels/*.c io/labels/formats/*.c support/*.c)
add_library(vksight_cli_parts STATIC ${sources})
foreach(command apply bench)
  vksight_add_family_files(vksight_cli_parts ${CMAKE_CURRENT_SOURCE_DIR}/commands ${command})
endforeach()
vksight_configure_target(vksight_cli_parts)
target_compile_definitions(vksight_cli_parts PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(vksight_cli_parts PUBLIC .)
target_link_libraries(vksight_cli_parts PUBLIC vksight::learn m)
find_package(ZLIB REQUIRED)
target_link_libraries(vksight_cli_parts PUBLIC ZLIB::ZLIB)

find_package(JPEG REQUIRED)
find_path(VKSIGHT_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(VKSIGHT_EXIF_INCLUDE_DIR libexif/exif-data.h REQUIRED)
find_library(VKSIGHT_EXIF_LIBRARY exif REQUIRED)
find_path(VKSIGHT_UNISTRING_INCLUDE_DIR unistr.h REQUIRED)
find_library(VKSIGHT_UNISTRING_LIBRARY unistring REQUIRED)
target_include_directories(vksight_cli_parts SYSTEM PRIVATE
  ${VKSIGHT_STB_INCLUDE_DIR} ${VKSIGHT_EXIF_INCLUDE_DIR} ${VKSIGHT_UNISTRING_INCLUDE_DIR})
target_link_libraries(vksight_cli_parts PRIVATE
  JPEG::JPEG ${VKSIGHT_EXIF_LIBRARY} ${VKSIGHT_UNISTRING_LIBRARY})
find_package(TIFF REQUIRED)
find_package(Threads REQUIRED)
find_path(VKSIGHT_WEBP_INCLUDE_DIR webp/decode.h REQUIRED)
find_library(VKSIGHT_WEBP_LIBRARY webp REQUIRED)
target_include_directories(vksight_cli_parts SYSTEM PRIVATE ${VKSIGHT_WEBP_INCLUDE_DIR})
target_link_libraries(vksight_cli_parts PRIVATE TIFF::TIFF Threads::Threads ${VKSIGHT_WEBP_LIBRARY})
# stb's JPEG writer shifts bits out of an int on purpose.
set_source_files_properties(io/image/stb.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)

find_package(LibXml2 REQUIRED)
find_path(VKSIGHT_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(VKSIGHT_CSV_LIBRARY csv REQUIRED)
find_path(VKSIGHT_JSON_INCLUDE_DIR json-c/json.h REQUIRED)
find_library(VKSIGHT_JSON_LIBRARY json-c REQUIRED)
find_path(VKSIGHT_YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(VKSIGHT_YAML_LIBRARY yaml REQUIRED)
target_include_directories(vksight_cli_parts SYSTEM PRIVATE
  ${VKSIGHT_CSV_INCLUDE_DIR} ${VKSIGHT_JSON_INCLUDE_DIR} ${VKSIGHT_YAML_INCLUDE_DIR})
target_link_libraries(vksight_cli_parts PRIVATE
  LibXml2::LibXml2 ${VKSIGHT_CSV_LIBRARY} ${VKSIGHT_JSON_LIBRARY} ${VKSIGHT_YAML_LIBRARY})

# bench's built-in photograph.
file(READ ${vksight_SOURCE_DIR}/examples/basketball.png sample HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" sample "${sample}")
file(CONFIGURE OUTPUT generated/sample_picture.inc CONTENT "${sample}")
target_include_directories(vksight_cli_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(vksight_cli main.c)
vksight_configure_target(vksight_cli)
target_link_libraries(vksight_cli PRIVATE vksight_cli_parts)
set_target_properties(vksight_cli PROPERTIES
  OUTPUT_NAME vksight RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})

add_subdirectory(io/video)
