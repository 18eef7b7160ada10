# What was written against a release still works. releases.py describes a release's folder.
find_library(VKSIGHT_VULKAN_LIBRARY vulkan HINTS "$ENV{VULKAN_SDK}/lib" REQUIRED)
set(python ${CMAKE_COMMAND} -E env VULKAN_INCLUDE=${VKSIGHT_VULKAN_INCLUDE_DIR}
  VKSIGHT=$<TARGET_FILE:vksight_cli> VKSIGHT_BUILD=${vksight_BINARY_DIR} /usr/bin/python3)

foreach(name abi commands layouts shared)
  add_test(NAME compat_${name} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(compat_${name} PROPERTIES LABELS "compat;unsanitized")
endforeach()

# test_shared.py builds this itself. Here it gets the project's warnings, and is linted.
add_library(newer_program OBJECT newer_program.c)
vksight_configure_target(newer_program)
target_include_directories(newer_program PRIVATE . 0.1/program)
target_link_libraries(newer_program PRIVATE vksight::runner)

function(vksight_add_release_program release)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  set(fields ${CMAKE_CURRENT_BINARY_DIR}/fields_${release}.c)
  add_custom_command(OUTPUT ${fields} DEPENDS layouts.py write_fields.py VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env VULKAN_INCLUDE=${VKSIGHT_VULKAN_INCLUDE_DIR}
            /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/write_fields.py ${folder}/include ${fields})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/program/*.c)

  # The release's headers come first, and so hide today's.
  add_executable(program_${release} ${sources} ${fields} structs.c)
  vksight_configure_target(program_${release})
  target_include_directories(program_${release} BEFORE PRIVATE ${folder}/include .)
  target_link_libraries(program_${release} PRIVATE vksight::runner ${VKSIGHT_VULKAN_LIBRARY} m)
  add_test(NAME compat_program_${release} COMMAND ${python}
    ${CMAKE_CURRENT_SOURCE_DIR}/test_program.py ${release} $<TARGET_FILE:program_${release}>)
  set_tests_properties(compat_program_${release} PROPERTIES LABELS compat)

  # Its source still compiles with today's headers, with no warning.
  add_library(recompiled_${release} OBJECT ${sources})
  vksight_configure_target(recompiled_${release})
  target_include_directories(recompiled_${release} PRIVATE .)
  target_compile_options(recompiled_${release} PRIVATE -O0)
  target_link_libraries(recompiled_${release} PRIVATE vksight::runner)
  set_target_properties(recompiled_${release} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

file(GLOB releases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */include)
list(TRANSFORM releases REPLACE /include "")
foreach(release IN LISTS releases)
  vksight_add_release_program(${release})
endforeach()
