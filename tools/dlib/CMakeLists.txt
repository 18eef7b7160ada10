find_path(VKSIGHT_DLIB_INCLUDE_DIR dlib/revision.h REQUIRED)
# Static if possible, so that the programs can be carried to another machine.
find_library(VKSIGHT_DLIB_LIBRARY NAMES libdlib.a dlib REQUIRED)

add_library(vksight_live_dlib STATIC live_dlib.cpp)
set_target_properties(vksight_live_dlib PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_include_directories(vksight_live_dlib PUBLIC .)
target_include_directories(vksight_live_dlib SYSTEM PRIVATE ${VKSIGHT_DLIB_INCLUDE_DIR})
target_link_libraries(vksight_live_dlib PRIVATE ${VKSIGHT_DLIB_LIBRARY})
# With fused multiply-add, dlib's resize gives other pixels.
target_compile_options(vksight_live_dlib PRIVATE -ffp-contract=off -g0)
# A comparison of speed needs dlib at its best. For tests alone, the quicker build is better.
if(VKSIGHT_BUILD_COMPARISON AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(vksight_live_dlib PRIVATE -O3 -mavx2)
elseif(NOT VKSIGHT_BUILD_COMPARISON)
  target_compile_options(vksight_live_dlib PRIVATE -O1)
endif()
