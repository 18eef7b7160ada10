function(vksight_add_library name)
  set(target vksight_${name})
  add_library(${target} ${ARGN})
  add_library(vksight::${name} ALIAS ${target})
  vksight_configure_target(${target})
  target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES
    $<$<BOOL:${BUILD_SHARED_LIBS}>:VKS_BUILDING_SHARED>)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${vksight_SOURCE_DIR}/include> PRIVATE ${vksight_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${VKSIGHT_VULKAN_INCLUDE_DIR}>)
endfunction()

vksight_add_library(core base/desc.c base/error.c base/file.c base/names.c base/vulkan.c)
if(UNIX)
  target_link_libraries(vksight_core PRIVATE m)
endif()

# Included, not added as subdirectories: a generated source belongs to its target's directory.
include(model/sources.cmake)
include(gpu/sources.cmake)
foreach(family IN LISTS VKSIGHT_FAMILIES)
  include(${family}/sources.cmake)
endforeach()
include(track/sources.cmake)
if(VKSIGHT_BUILD_RUNNER)
  include(runner/sources.cmake)
  include(selftest/sources.cmake)
  include(tasks/sources.cmake)
endif()
if(VKSIGHT_BUILD_LEARN)
  include(learn/sources.cmake)
endif()
