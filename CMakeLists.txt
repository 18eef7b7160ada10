cmake_minimum_required(VERSION 3.21)

file(STRINGS include/vksight/base.h version_lines REGEX "^#define VKS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers "." version)
project(vksight VERSION ${version} LANGUAGES C
        DESCRIPTION "HOG object detection and vision kernels as Vulkan compute shaders")

option(VKSIGHT_BUILD_RUNNER "Build vksight::runner, which needs volk" ON)
option(VKSIGHT_BUILD_TOOLS "Build the vksight command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(VKSIGHT_BUILD_TESTS "Build the tests, which need cmocka" OFF)
option(VKSIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(VKSIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
if(VKSIGHT_BUILD_TOOLS)
  add_subdirectory(tools)
  add_subdirectory(examples)
endif()
if(VKSIGHT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
