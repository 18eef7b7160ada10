target_sources(vksight_core PRIVATE
  ops/pixels/convert.c ops/pixels/copy.c ops/pixels/grey.c ops/pixels/integral.c
  ops/pixels/store.c ops/pixels/transpose.c)
foreach(pass convert copy grey transpose transpose_bytes transpose_rgb)
  vksight_add_shader(vksight_core ${pass} ops/pixels/${pass}.comp)
endforeach()
foreach(format rgba8 rgba16f rgba32f r32f)
  vksight_add_shader(vksight_core store_${format} ops/pixels/store.comp TEXEL_FORMAT=${format})
endforeach()
foreach(pass integral_bands integral_columns integral_rows)
  vksight_add_shader(vksight_core ${pass}_u8 ops/pixels/${pass}.comp)
  vksight_add_shader(vksight_core ${pass}_f32 ops/pixels/${pass}.comp FLOAT)
endforeach()
