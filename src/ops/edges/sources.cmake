target_sources(vksight_core PRIVATE ops/edges/canny.c)
foreach(pass ridges seams paint)
  vksight_add_shader(vksight_core canny_${pass} ops/edges/${pass}.comp)
endforeach()
