# Finds what the libraries cannot be built without, and names all that is missing in one message.
set(missing "")
macro(vksight_require variable what package)
  if(NOT ${variable})
    string(APPEND missing "\n  ${what}: install ${package}")
  endif()
endmacro()

# The tools run on the build machine, so a cross-compile must not look for them in its sysroot, and
# must look in PATH, which Android hides.
set(sdk_hints "$ENV{VULKAN_SDK}/bin" "$ENV{VULKAN_SDK}/Bin")
if(ANDROID_NDK)
  file(GLOB ndk_tools "${ANDROID_NDK}/shader-tools/*")
endif()
find_program(VKSIGHT_GLSLANG NAMES glslangValidator glslang glslc HINTS ${sdk_hints} ${ndk_tools}
             PATHS ENV PATH NO_CMAKE_FIND_ROOT_PATH DOC "glslang or glslc")
find_program(VKSIGHT_SPIRV_VAL spirv-val HINTS ${sdk_hints} PATHS ENV PATH
             NO_CMAKE_FIND_ROOT_PATH)
find_path(VKSIGHT_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h
          HINTS "$ENV{VULKAN_SDK}/include" "$ENV{VULKAN_SDK}/Include")
vksight_require(VKSIGHT_GLSLANG "A shader compiler" "glslang-tools, glslc or the Vulkan SDK")
vksight_require(VKSIGHT_VULKAN_INCLUDE_DIR "The Vulkan headers" "libvulkan-dev or the Vulkan SDK")
if(NOT VKSIGHT_SPIRV_VAL)
  message(STATUS "spirv-val is missing, so the shaders will not be validated")
endif()

if(VKSIGHT_BUILD_RUNNER)
  # volk is source code, so the build machine's copy serves a cross-compile too.
  find_path(VKSIGHT_VOLK_DIR volk.c PATH_SUFFIXES volk Volk
            HINTS "$ENV{VULKAN_SDK}/include" "$ENV{VULKAN_SDK}/Include" ${VKSIGHT_VULKAN_INCLUDE_DIR}
            PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
  vksight_require(VKSIGHT_VOLK_DIR "volk, for VKSIGHT_BUILD_RUNNER"
                  "libvulkan-volk-dev or the Vulkan SDK")
endif()
if(VKSIGHT_BUILD_LEARN)
  find_package(ZLIB QUIET)
  vksight_require(ZLIB_FOUND "zlib" "zlib1g-dev")
endif()
if(VKSIGHT_BUILD_PYTHON)
  include(CheckLanguage)
  check_language(CXX)
  vksight_require(CMAKE_CXX_COMPILER "A C++ compiler" "g++")
  find_package(Python QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  vksight_require(Python_FOUND "Python's headers" "python3-dev")
endif()

if(missing)
  message(FATAL_ERROR "These are missing. The packages' names are Debian's and Ubuntu's.${missing}")
endif()
