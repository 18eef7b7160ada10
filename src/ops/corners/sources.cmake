target_sources(vksight_core PRIVATE ops/corners/fast.c)
vksight_add_shader(vksight_core fast_score ops/corners/score.comp)
vksight_add_shader(vksight_core fast_list ops/corners/list.comp)
