vksight_add_test(model_create test_create.c files.c)
vksight_add_test(model_load test_load.c files.c)
vksight_add_test(model_save test_save.c files.c)
vksight_add_test(model_locale test_locale.c files.c)
vksight_add_test(model_refined test_refined.c)
target_link_libraries(test_model_refined PRIVATE vksight_test_support)
vksight_add_test(model_dlib test_dlib.c)
target_link_libraries(test_model_dlib PRIVATE vksight_test_support vksight_live_dlib)
target_compile_definitions(test_model_dlib PRIVATE _GNU_SOURCE)
set(tests model_create model_load model_save model_locale model_refined)

# German has a decimal comma, and Pashto a decimal point of two bytes.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
foreach(locale de_DE ps_AF)
  add_test(NAME model_locale_${locale} COMMAND localedef -i ${locale} -f UTF-8 ${locales}/${locale})
  set_tests_properties(model_locale_${locale} PROPERTIES FIXTURES_SETUP locales)
endforeach()
set_tests_properties(model_locale PROPERTIES
  FIXTURES_REQUIRED locales ENVIRONMENT LOCPATH=${locales})

if(TARGET vksight_cli)
  # The linker can wrap malloc only in the program's own objects, so the sources are compiled in.
  file(GLOB sources CONFIGURE_DEPENDS ${vksight_SOURCE_DIR}/src/model/*.c)
  vksight_add_test(model_memory test_memory.c files.c ${sources}
    ${vksight_SOURCE_DIR}/src/base/desc.c ${vksight_SOURCE_DIR}/src/base/error.c
    ${vksight_SOURCE_DIR}/src/base/file.c)
  target_include_directories(test_model_memory PRIVATE ${vksight_SOURCE_DIR}/src)
  target_link_libraries(test_model_memory PRIVATE vksight::learn)
  target_link_options(test_model_memory PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  # With a shared core, the linker refuses hidden wrappers.
  set_target_properties(test_model_memory PROPERTIES C_VISIBILITY_PRESET default)
  list(APPEND tests model_memory)

  add_test(NAME model_convert
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_convert.py)
  set_tests_properties(model_convert PROPERTIES
    LABELS opencv ENVIRONMENT VKSIGHT=$<TARGET_FILE:vksight_cli>)
endif()

foreach(test IN LISTS tests)
  target_compile_definitions(test_${test} PRIVATE _XOPEN_SOURCE=700)
endforeach()
