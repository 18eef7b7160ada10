target_sources(vksight_core PRIVATE corners/fast.c)
vksight_add_shader(vksight_core fast_score corners/score.comp)
vksight_add_shader(vksight_core fast_list corners/list.comp)
