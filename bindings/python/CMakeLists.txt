# The extension of the Python package. pip builds it, through pyproject.toml at the root.
enable_language(CXX)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(vksight_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN vksight
  native/arguments.cpp native/device.cpp native/learning.cpp native/models.cpp native/module.cpp
  native/tasks.cpp)
vksight_configure_target(vksight_python)
# As one unit, since most of the time goes to nanobind's headers.
set_target_properties(vksight_python PROPERTIES OUTPUT_NAME _native UNITY_BUILD ON)
target_link_libraries(vksight_python PRIVATE vksight::learn)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(vksight_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS vksight_python LIBRARY DESTINATION vksight)
