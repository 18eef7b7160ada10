target_sources(vksight_core PRIVATE reduce/masked.c reduce/reduce.c)
foreach(pass rows columns finish)
  vksight_add_shader(vksight_core reduce_${pass} reduce/${pass}.comp)
endforeach()
