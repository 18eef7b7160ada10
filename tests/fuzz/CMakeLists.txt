# docs/models.md has the commands. Without libFuzzer a target is only compiled, so it cannot rot.
option(VKSIGHT_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

# It links the first of the libraries, and is guided by the code of them all.
function(vksight_add_fuzz_target name library)
  if(NOT TARGET ${library})
    return()
  endif()
  if(VKSIGHT_FUZZ)
    add_executable(${name} ${name}.c)
    foreach(target ${name} ${library} ${ARGN})
      target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${name}.c)
  endif()
  vksight_configure_target(${name})
  target_include_directories(${name} PRIVATE ${vksight_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

vksight_add_fuzz_target(fuzz_models vksight_learn vksight_core)
vksight_add_fuzz_target(fuzz_labels vksight_cli_parts)
