target_sources(vksight_core PRIVATE overlay/overlay.c overlay/pipelines.c)
vksight_add_shader(vksight_core overlay_track overlay/outline.vert)
vksight_add_shader(vksight_core overlay_boxes overlay/outline.vert FROM_LIST)
vksight_add_shader(vksight_core overlay_colour overlay/colour.frag)
