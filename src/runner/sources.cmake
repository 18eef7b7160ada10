# Copied, since its folder may also hold the headers of another C library than the target's.
foreach(file volk.c volk.h)
  configure_file("${VKSIGHT_VOLK_DIR}/${file}" volk/${file} COPYONLY)
endforeach()

# Renames each of volk's global variables and functions; loader.c says why.
file(READ "${VKSIGHT_VOLK_DIR}/volk.h" volk_header)
string(REGEX MATCHALL "extern PFN_vk[A-Za-z0-9]+|[ *]volk[A-Z][A-Za-z]+\\(" volk_names "${volk_header}")
list(TRANSFORM volk_names REPLACE "^extern PFN_|^[ *]|\\($" "")
list(REMOVE_DUPLICATES volk_names)
list(TRANSFORM volk_names REPLACE "(.+)" "#define \\1 vks_volk_\\1\n")
string(JOIN "" volk_names ${volk_names})
file(CONFIGURE OUTPUT volk/volk_names.h CONTENT "${volk_names}")
file(CONFIGURE OUTPUT volk/renamed_volk.c CONTENT "#include <volk_names.h>\n#include <volk.c>\n")

vksight_add_library(runner ${CMAKE_CURRENT_BINARY_DIR}/volk/renamed_volk.c
  runner/cache.c runner/commands.c runner/connect.c runner/devices.c runner/fast_paths.c runner/instance.c runner/job.c
  runner/loader.c runner/lock.c runner/memory.c runner/runner.c runner/submit.c)
# A shared core hides these, so a shared runner has its own copy.
if(BUILD_SHARED_LIBS)
  target_sources(vksight_runner PRIVATE base/desc.c base/error.c base/vulkan.c)
endif()
target_include_directories(vksight_runner SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/volk)
target_link_libraries(vksight_runner PUBLIC vksight_core PRIVATE ${CMAKE_DL_LIBS})
if(UNIX)
  target_link_libraries(vksight_runner PRIVATE m)
endif()
if(UNIX AND NOT ANDROID)
  target_link_libraries(vksight_runner PRIVATE pthread)
endif()
