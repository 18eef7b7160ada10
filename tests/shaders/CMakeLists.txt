get_target_property(shaders vksight_core VKSIGHT_SHADERS)
list(JOIN shaders " " shaders)
add_test(NAME shader_interfaces
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_interfaces.py)
set(environment
  VKSIGHT_BUILD=${vksight_BINARY_DIR} GLSLANG=${VKSIGHT_GLSLANG} "SHADERS=${shaders}"
  CC=${CMAKE_C_COMPILER} VULKAN_INCLUDE=${VKSIGHT_VULKAN_INCLUDE_DIR}
  PYTHONPATH=${vksight_SOURCE_DIR}/tests/portability)
set_tests_properties(shader_interfaces PROPERTIES LABELS unsanitized ENVIRONMENT "${environment}")
