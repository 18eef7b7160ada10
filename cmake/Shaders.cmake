# Compiles GLSL to SPIR-V at build time and embeds it.

set(VKSIGHT_SHADERS_FROM "" CACHE PATH
    "A finished build of the same source, whose compiled shaders this one takes")
mark_as_advanced(VKSIGHT_SHADERS_FROM)

# The start of a command line. Both compilers take the same -I, -D and -o.
cmake_path(GET VKSIGHT_GLSLANG FILENAME compiler_name)
if(compiler_name MATCHES "glslc")
  set(VKSIGHT_COMPILE_GLSL "${VKSIGHT_GLSLANG}" --target-env=vulkan1.0)
else()
  set(VKSIGHT_COMPILE_GLSL "${VKSIGHT_GLSLANG}" --quiet --target-env vulkan1.0)
endif()

# vksight_add_shader(<target> <name> <path under shaders/> [<macro>...])
# defines `const vks_shader vks_shader_<name>` in the target.
function(vksight_add_shader target name path)
  set_property(TARGET ${target} APPEND PROPERTY VKSIGHT_SHADERS ${name})
  if(VKSIGHT_SHADERS_FROM)
    target_sources(${target} PRIVATE "${VKSIGHT_SHADERS_FROM}/shaders/${name}.c")
    return()
  endif()
  set(shaders "${vksight_SOURCE_DIR}/shaders")
  set(stem "${vksight_BINARY_DIR}/shaders/${name}")
  set(embed "${vksight_SOURCE_DIR}/cmake/EmbedShader.cmake")
  file(MAKE_DIRECTORY "${vksight_BINARY_DIR}/shaders")
  list(TRANSFORM ARGN PREPEND "-D" OUTPUT_VARIABLE macros)
  file(GLOB_RECURSE included "${shaders}/*.glsl" "${vksight_SOURCE_DIR}/include/*.glsl")
  if(VKSIGHT_SPIRV_VAL)
    set(validate COMMAND "${VKSIGHT_SPIRV_VAL}" --target-env vulkan1.0 "${stem}.spv")
  endif()
  add_custom_command(
    OUTPUT "${stem}.c" BYPRODUCTS "${stem}.spv"
    COMMAND ${VKSIGHT_COMPILE_GLSL} "-I${shaders}" "-I${vksight_SOURCE_DIR}/include" ${macros}
            -o "${stem}.spv" "${shaders}/${path}"
    ${validate}
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DSTEM=${stem}" -P "${embed}"
    DEPENDS "${shaders}/${path}" ${included} "${embed}"
    COMMENT "Compiling shader ${name}" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
