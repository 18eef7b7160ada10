target_sources(vksight_core PRIVATE
  tasks/height_cap.c watcher/create.c watcher/record.c watcher/results.c)
