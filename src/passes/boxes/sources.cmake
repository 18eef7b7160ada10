target_sources(vksight_core PRIVATE passes/boxes/hits.c)
foreach(pass begin select sort rank screen suppress nest link sum average emit)
  vksight_add_shader(vksight_core boxes_${pass} passes/boxes/${pass}.comp)
endforeach()
