target_sources(vksight_core PRIVATE passes/refine/network.c passes/refine/refine.c
  passes/refine/steps.c)
foreach(pass begin thin cells cells_cpu convolve judge)
  vksight_add_shader(vksight_core refine_${pass} passes/refine/${pass}.comp)
endforeach()
vksight_add_shader(vksight_core refine_thin_judged passes/refine/thin.comp JUDGED)
foreach(pass cells cells_cpu)
  vksight_add_shader(vksight_core refine_${pass}_grey passes/refine/${pass}.comp GREY)
endforeach()
foreach(pass convolve judge)
  vksight_add_shader(vksight_core refine_${pass}_cpu passes/refine/${pass}.comp TEXELS)
endforeach()
# The fast path of VKS_FAST_MATRICES_NV.
vksight_add_shader(vksight_core refine_network passes/refine/network.comp VULKAN_1_1)
