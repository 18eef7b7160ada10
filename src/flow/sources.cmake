target_sources(vksight_core PRIVATE flow/dense.c flow/needles.c flow/pyramids.c flow/sparse.c)
foreach(pass gather sparse dense needles)
  vksight_add_shader(vksight_core flow_${pass} flow/${pass}.comp)
endforeach()
