vksight_add_test(refine_plans test_plans.c)
target_link_libraries(test_refine_plans PRIVATE vksight_test_hog)
vksight_repeat_as_gpu(refine_plans)

vksight_add_test(refine_matrices test_matrices.c)
target_include_directories(test_refine_matrices PRIVATE ${vksight_SOURCE_DIR}/src)
target_link_libraries(test_refine_matrices PRIVATE vksight_test_hog)
# Its time goes to the driver, and the self-test takes the same host code through the sanitizers.
set_tests_properties(refine_matrices PROPERTIES LABELS unsanitized)

if(TARGET vksight_cli)
  add_executable(save_pedestrians save_pedestrians.c)
  vksight_configure_target(save_pedestrians)
  target_link_libraries(save_pedestrians PRIVATE vksight::core)
  set(environment VKSIGHT=$<TARGET_FILE:vksight_cli> PYTHONPATH=${vksight_SOURCE_DIR}/tests/cli
    SAVE_PEDESTRIANS=$<TARGET_FILE:save_pedestrians> OPENBLAS_NUM_THREADS=1)
  foreach(name reference commands)
    add_test(NAME refine_${name}
      COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(refine_${name} PROPERTIES LABELS opencv ENVIRONMENT "${environment}")
  endforeach()
endif()
