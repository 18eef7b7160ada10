target_sources(vksight_runner PRIVATE
  tasks/clues.c tasks/detector.c tasks/follower.c tasks/job_pool.c tasks/search.c)
