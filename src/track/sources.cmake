target_sources(vksight_core PRIVATE
  track/assign.c track/likeness.c track/motion.c track/signature.c track/tracker.c)
vksight_add_shader(vksight_core signature track/signature.comp)
