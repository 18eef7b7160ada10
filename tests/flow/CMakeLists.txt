if(TARGET vksight_cli)
  foreach(name opencv)
    add_test(NAME flow_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
      COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(flow_${name} PROPERTIES LABELS opencv ENVIRONMENT
      "VKSIGHT=$<TARGET_FILE:vksight_cli>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
  endforeach()
endif()
