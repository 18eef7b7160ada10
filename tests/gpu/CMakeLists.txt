if(NOT TARGET vksight::runner)
  return()
endif()
if(BUILD_SHARED_LIBS)
  message(WARNING "The tests of embedding and of the runner need static libraries, and are left out")
  return()
endif()

find_package(Threads REQUIRED)
# Objects, so that the spy's loader comes before the runner's own.
add_library(vksight_test_host OBJECT
  disguise_device.c disguise_memory.c host.c picture.c spy.c vulkan.c)
vksight_configure_test(vksight_test_host)
target_include_directories(vksight_test_host PUBLIC ${vksight_SOURCE_DIR}/src)
target_link_libraries(vksight_test_host PUBLIC vksight_test_gpu Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(vksight_test_host PUBLIC LINKER:--wrap=calloc,--wrap=free)

foreach(name aliasing context parts plans sharing store view_frames views ycbcr)
  vksight_add_test(gpu_${name} test_${name}.c)
  target_link_libraries(test_gpu_${name} PRIVATE vksight_test_host)
endforeach()
vksight_add_shader(test_gpu_plans test_read_boxes ../tests/gpu/read_boxes.comp)
vksight_add_shader(test_gpu_ycbcr test_copy_words ../tests/gpu/copy_words.comp)
set_tests_properties(gpu_ycbcr PROPERTIES SKIP_RETURN_CODE 77) # .ci/run has it run on SwiftShader.
