# Compiles GLSL to SPIR-V at build time and embeds it.

set(VKSIGHT_SHADERS_FROM "" CACHE PATH
    "A finished build of the same source, whose compiled shaders this one takes")
mark_as_advanced(VKSIGHT_SHADERS_FROM)

# The starts of command lines, for Vulkan 1.0 and 1.1. Both compilers take the same -I, -D and -o.
cmake_path(GET VKSIGHT_GLSLANG FILENAME compiler_name)
if(compiler_name MATCHES "glslc")
  set(VKSIGHT_COMPILE_GLSL "${VKSIGHT_GLSLANG}" --target-env=vulkan1.0)
  set(VKSIGHT_COMPILE_GLSL_1_1 "${VKSIGHT_GLSLANG}" --target-env=vulkan1.1)
else()
  set(VKSIGHT_COMPILE_GLSL "${VKSIGHT_GLSLANG}" --quiet --target-env vulkan1.0)
  set(VKSIGHT_COMPILE_GLSL_1_1 "${VKSIGHT_GLSLANG}" --quiet --target-env vulkan1.1)
endif()

# vksight_add_shader(<target> <name> <path under shaders/> [<macro>...] [VULKAN_1_1] [OVERRIDES <folder>])
# defines `const vks_shader vks_shader_<name>` in the target. Included files are looked for in the
# folder of overrides first.
function(vksight_add_shader target name path)
  cmake_parse_arguments(PARSE_ARGV 3 arg VULKAN_1_1 OVERRIDES "")
  set_property(TARGET ${target} APPEND PROPERTY VKSIGHT_SHADERS ${name})
  if(VKSIGHT_SHADERS_FROM)
    target_sources(${target} PRIVATE "${VKSIGHT_SHADERS_FROM}/shaders/${name}.c")
    return()
  endif()
  set(shaders "${vksight_SOURCE_DIR}/shaders")
  set(stem "${vksight_BINARY_DIR}/shaders/${name}")
  set(embed "${vksight_SOURCE_DIR}/cmake/EmbedShader.cmake")
  file(MAKE_DIRECTORY "${vksight_BINARY_DIR}/shaders")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND "-D" OUTPUT_VARIABLE macros)
  set(folders ${arg_OVERRIDES} "${shaders}" "${vksight_SOURCE_DIR}/include")
  list(TRANSFORM folders APPEND "/*.glsl" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE included ${patterns})
  list(TRANSFORM folders PREPEND "-I")
  set(compile ${VKSIGHT_COMPILE_GLSL})
  set(environment vulkan1.0)
  if(arg_VULKAN_1_1)
    set(compile ${VKSIGHT_COMPILE_GLSL_1_1})
    set(environment vulkan1.1)
  endif()
  if(VKSIGHT_SPIRV_VAL)
    set(validate COMMAND "${VKSIGHT_SPIRV_VAL}" --target-env ${environment} "${stem}.spv")
  endif()
  add_custom_command(
    OUTPUT "${stem}.c" BYPRODUCTS "${stem}.spv"
    COMMAND ${compile} ${folders} ${macros} -o "${stem}.spv" "${shaders}/${path}"
    ${validate}
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DSTEM=${stem}" -P "${embed}"
    DEPENDS "${shaders}/${path}" ${included} "${embed}"
    COMMENT "Compiling shader ${name}" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
