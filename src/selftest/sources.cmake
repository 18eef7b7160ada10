file(GLOB selftest_cases CONFIGURE_DEPENDS selftest/cases/*.c)
target_sources(vksight_runner PRIVATE
  selftest/hog_trial.c selftest/report.c selftest/selftest.c selftest/trial.c
  selftest/view_trial.c ${selftest_cases})
if(UNIX)
  target_link_libraries(vksight_runner PRIVATE m)
endif()
