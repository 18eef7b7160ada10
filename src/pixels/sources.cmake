target_sources(vksight_core PRIVATE pixels/convert.c pixels/copy.c pixels/grey.c)
foreach(pass convert copy grey)
  vksight_add_shader(vksight_core ${pass} pixels/${pass}.comp)
endforeach()
