cmake_minimum_required(VERSION 3.21)
project(host C)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(vksight GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(vksight)
elseif(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} vksight)
else()
  find_package(vksight 0.1 REQUIRED COMPONENTS core runner)
endif()

if(CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "vksight set the host's build type to ${CMAKE_BUILD_TYPE}")
endif()

add_executable(with_loader host.c)
target_link_libraries(with_loader PRIVATE vulkan)

add_executable(with_volk host.c)
target_compile_definitions(with_volk PRIVATE HOST_USES_VOLK)
target_link_libraries(with_volk PRIVATE ${CMAKE_DL_LIBS})

foreach(host with_loader with_volk)
  # Exported, the host's Vulkan symbols would take over any that a shared vksight left open.
  set_target_properties(${host} PROPERTIES ENABLE_EXPORTS ON EXPORT_COMPILE_COMMANDS ON)
  target_link_libraries(${host} PRIVATE vksight::core m)
  if(TARGET vksight::runner)
    target_compile_definitions(${host} PRIVATE HOST_USES_RUNNER)
    target_link_libraries(${host} PRIVATE vksight::runner)
  endif()
endforeach()
