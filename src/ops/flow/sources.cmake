target_sources(vksight_core PRIVATE
  ops/flow/dense.c ops/flow/needles.c ops/flow/pyramids.c ops/flow/sparse.c)
foreach(pass gather sparse dense needles)
  vksight_add_shader(vksight_core flow_${pass} ops/flow/${pass}.comp)
endforeach()
