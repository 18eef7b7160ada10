cmake_minimum_required(VERSION 3.21)

file(STRINGS include/vksight/base.h version_lines REGEX "^#define VKS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers "." version)
project(vksight VERSION ${version} LANGUAGES C
        DESCRIPTION "HOG object detection and vision kernels as Vulkan compute shaders")

include(CMakeDependentOption)
option(VKSIGHT_BUILD_RUNNER "Build vksight::runner, which needs volk" ON)
cmake_dependent_option(VKSIGHT_BUILD_TOOLS "Build the vksight command and the examples"
                       ${PROJECT_IS_TOP_LEVEL} VKSIGHT_BUILD_RUNNER OFF)
option(VKSIGHT_BUILD_TESTS "Build the tests, which need cmocka" OFF)
option(VKSIGHT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(VKSIGHT_WERROR "Treat compiler warnings as errors" OFF)
option(VKSIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(VKSIGHT_BUILD_TESTS AND NOT (VKSIGHT_BUILD_TOOLS AND VKSIGHT_INSTALL))
  message(FATAL_ERROR "The tests need VKSIGHT_BUILD_RUNNER, VKSIGHT_BUILD_TOOLS and VKSIGHT_INSTALL")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
set(vksight_libraries vksight_core)
if(VKSIGHT_BUILD_RUNNER)
  list(APPEND vksight_libraries vksight_runner)
endif()
set_target_properties(${vksight_libraries} PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(VKSIGHT_BUILD_TOOLS)
  add_subdirectory(tools)
  add_subdirectory(examples)
endif()
if(VKSIGHT_INSTALL)
  include(cmake/Install.cmake)
endif()
if(VKSIGHT_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
if(VKSIGHT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
