target_sources(vksight_core PRIVATE track/assign.c track/likeness.c track/motion.c track/tracker.c)
