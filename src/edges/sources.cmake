target_sources(vksight_core PRIVATE edges/canny.c)
foreach(pass ridges seams paint)
  vksight_add_shader(vksight_core canny_${pass} edges/${pass}.comp)
endforeach()
