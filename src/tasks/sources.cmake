target_sources(vksight_runner PRIVATE
  tasks/background.c tasks/clues.c tasks/cuts.c tasks/describer.c tasks/detector.c tasks/fitting.c
  tasks/follower.c tasks/job_pool.c tasks/pursuit.c tasks/resample.c tasks/search.c)
# A shared core hides these, so a shared runner has its own copy.
if(BUILD_SHARED_LIBS)
  target_sources(vksight_runner PRIVATE passes/frame/layout.c tasks/height_cap.c tasks/score_scale.c)
endif()
