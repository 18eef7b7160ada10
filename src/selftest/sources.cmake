target_sources(vksight_runner PRIVATE
  selftest/direct.c selftest/hog_trial.c selftest/report.c selftest/selftest.c selftest/trial.c
  selftest/view_trial.c)
vksight_add_family_files(vksight_runner ${CMAKE_CURRENT_SOURCE_DIR} selftest)
if(UNIX)
  target_link_libraries(vksight_runner PRIVATE m)
endif()
