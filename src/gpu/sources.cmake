target_sources(vksight_core PRIVATE
  gpu/bind.c gpu/buffer.c gpu/context.c gpu/functions.c gpu/host.c gpu/image.c gpu/interface.c
  gpu/parts.c gpu/pipeline.c gpu/plan.c gpu/recipe.c gpu/record.c)
vksight_add_shader(vksight_core clear common/clear.comp)
vksight_add_shader(vksight_core part_gate common/part_gate.comp)
