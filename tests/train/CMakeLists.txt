if(NOT TARGET vksight_cli)
  return()
endif()

vksight_add_test(train_range test_range.c)
target_link_libraries(test_train_range PRIVATE vksight_test_gpu)
target_compile_definitions(test_train_range PRIVATE _XOPEN_SOURCE=700)

add_executable(print_labels print_labels.c)
vksight_configure_target(print_labels)
target_include_directories(print_labels PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(print_labels PRIVATE vksight_cli_parts)

function(vksight_add_training_test name program)
  add_test(NAME train_${name} WORKING_DIRECTORY ${vksight_SOURCE_DIR}
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(train_${name} PROPERTIES LABELS "${ARGN}"
    ENVIRONMENT "VKSIGHT=$<TARGET_FILE:${program}>;PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli")
endfunction()

vksight_add_training_test(labels print_labels)
vksight_add_training_test(exports print_labels)
# The sanitizers reserve more memory than its cap allows.
if(NOT VKSIGHT_SANITIZE)
  vksight_add_training_test(limits print_labels)
endif()
vksight_add_training_test(commands vksight_cli)
set_property(TEST train_commands APPEND PROPERTY
  ENVIRONMENT OWN_MODEL=$<TARGET_FILE:example_own_model>)
