# vksight_test_support: checks, random numbers and pictures. vksight_test_gpu adds the runner.
find_path(VKSIGHT_TEST_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
# Static if possible, so that the test programs can be carried to another machine.
find_library(VKSIGHT_TEST_STB_LIBRARY NAMES libstb.a stb REQUIRED)

add_library(vksight_test_support STATIC check.c image.c random.c refiner.c)
vksight_configure_test(vksight_test_support)
target_include_directories(vksight_test_support SYSTEM PRIVATE ${VKSIGHT_TEST_STB_INCLUDE_DIR})
target_link_libraries(vksight_test_support PRIVATE ${VKSIGHT_TEST_STB_LIBRARY})

if(TARGET vksight::runner)
  add_library(vksight_test_gpu STATIC gpu.c matrices.c)
  vksight_add_shader(vksight_test_gpu emulated_network passes/refine/network.comp
    OVERRIDES ${CMAKE_CURRENT_SOURCE_DIR}/emulated)
  vksight_configure_test(vksight_test_gpu)
  target_include_directories(vksight_test_gpu PRIVATE ${vksight_SOURCE_DIR}/src)
  target_link_libraries(vksight_test_gpu PUBLIC vksight_test_support vksight::runner)
  if(NOT BUILD_SHARED_LIBS)
    target_sources(vksight_test_gpu PRIVATE assisted.c)
    target_link_options(vksight_test_gpu INTERFACE
      LINKER:--wrap=vks_find_loader,--undefined=__wrap_vks_find_loader)
  endif()
  if(VKSIGHT_SANITIZE)
    target_compile_definitions(vksight_test_gpu PRIVATE TESTS_SANITIZED)
    target_link_libraries(vksight_test_gpu PRIVATE ${CMAKE_DL_LIBS})
  endif()
endif()
