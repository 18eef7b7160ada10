add_library(vksight_test_reference STATIC blocks.c boxes.c cases.c meanshift.c pixels.c windows.c)
vksight_configure_test(vksight_test_reference)
target_link_libraries(vksight_test_reference PUBLIC vksight_test_support)

vksight_add_test(reference test_reference.c)
target_link_libraries(test_reference PRIVATE vksight_test_reference)
