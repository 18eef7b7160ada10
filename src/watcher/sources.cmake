target_sources(vksight_core PRIVATE
  tasks/height_cap.c tasks/score_scale.c tasks/task.c
  watcher/create.c watcher/record.c watcher/results.c)
