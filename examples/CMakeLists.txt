find_path(VKSIGHT_STB_ROOT stb/stb_image.h)
if(NOT VKSIGHT_STB_ROOT)
  message(FATAL_ERROR "stb is missing: install libstb-dev")
endif()

# vksight_add_example(<name> <source>...) builds build/examples/<name>.
function(vksight_add_example name)
  add_executable(example_${name} ${ARGN})
  vksight_configure_target(example_${name})
  target_include_directories(example_${name} SYSTEM PRIVATE ${VKSIGHT_STB_ROOT})
  target_link_libraries(example_${name} PRIVATE $<$<BOOL:${UNIX}>:m>)
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${vksight_BINARY_DIR}/examples)
endfunction()

foreach(name people own_model track)
  vksight_add_example(${name} ${name}.c)
  target_link_libraries(example_${name} PRIVATE vksight::runner)
endforeach()

vksight_add_example(train train.c)
target_link_libraries(example_train PRIVATE vksight::learn)

add_subdirectory(renderer)
