target_sources(vksight_core PRIVATE frame/input.c frame/layout.c)
vksight_add_shader(vksight_core frame_from_buffer frame/upright.comp FROM_BUFFER)
vksight_add_shader(vksight_core frame_from_view frame/upright.comp)
vksight_add_shader(vksight_core frame_from_sampler frame/upright.comp FROM_SAMPLER)
