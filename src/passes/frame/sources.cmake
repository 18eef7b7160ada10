target_sources(vksight_core PRIVATE
  passes/frame/input.c passes/frame/layout.c passes/frame/planes.c passes/frame/view_frame.c)
vksight_add_shader(vksight_core frame_from_buffer passes/frame/upright.comp FROM_BUFFER)
vksight_add_shader(vksight_core frame_from_view passes/frame/upright.comp)
vksight_add_shader(vksight_core frame_from_sampler passes/frame/upright.comp FROM_SAMPLER)
