target_sources(vksight_core PRIVATE ops/signature/signature.c)
vksight_add_shader(vksight_core signature ops/signature/signature.comp)
