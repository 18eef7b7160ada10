enable_language(CXX)
find_path(VKSIGHT_OPENCV_INCLUDE_DIR opencv2/objdetect.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(VKSIGHT_STB_LIBRARY NAMES libstb.a stb REQUIRED)

file(GLOB families CONFIGURE_DEPENDS families/*.cpp)
add_executable(vksight_compare compare.cpp ${families})
vksight_configure_target(vksight_compare)
set_target_properties(vksight_compare PROPERTIES CXX_STANDARD 17
  OUTPUT_NAME vksight-compare RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR})
# The time is spent in the two libraries, so optimising this program only slows the build.
target_compile_options(vksight_compare PRIVATE -O0)
target_precompile_headers(vksight_compare PRIVATE compare.hpp <opencv2/imgproc.hpp>)
target_include_directories(vksight_compare PRIVATE .)
target_include_directories(vksight_compare SYSTEM PRIVATE
  ${VKSIGHT_OPENCV_INCLUDE_DIR} ${VKSIGHT_STB_INCLUDE_DIR})
target_link_libraries(vksight_compare PRIVATE vksight::runner vksight_live_dlib
  ${VKSIGHT_STB_LIBRARY})
foreach(module core imgproc features2d objdetect video)
  find_library(VKSIGHT_OPENCV_${module} opencv_${module} REQUIRED)
  target_link_libraries(vksight_compare PRIVATE ${VKSIGHT_OPENCV_${module}})
endforeach()
