target_sources(vksight_core PRIVATE
  track/assign.c track/colours.c track/shape.c
  track/likeness.c track/motion.c track/tracker.c
  track/timed/camera.c track/timed/filter.c track/timed/life.c track/timed/nearby.c
  track/timed/pairing.c track/timed/tracker.c)
