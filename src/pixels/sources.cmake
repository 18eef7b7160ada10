target_sources(vksight_core PRIVATE
  pixels/convert.c pixels/copy.c pixels/grey.c pixels/integral.c pixels/transpose.c)
foreach(pass convert copy grey transpose transpose_bytes transpose_rgb)
  vksight_add_shader(vksight_core ${pass} pixels/${pass}.comp)
endforeach()
foreach(pass integral_bands integral_columns integral_rows)
  vksight_add_shader(vksight_core ${pass}_u8 pixels/${pass}.comp)
  vksight_add_shader(vksight_core ${pass}_f32 pixels/${pass}.comp FLOAT)
endforeach()
