add_subdirectory(cli)
if(VKSIGHT_BUILD_COMPARISON)
  add_subdirectory(bench)
endif()
