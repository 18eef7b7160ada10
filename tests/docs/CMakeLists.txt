set(environment BUILD=${vksight_BINARY_DIR} CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
                VULKAN_INCLUDE=${VKSIGHT_VULKAN_INCLUDE_DIR})
foreach(name pages headers excerpts)
  add_test(NAME docs_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(docs_${name} PROPERTIES LABELS unsanitized ENVIRONMENT "${environment}")
endforeach()
