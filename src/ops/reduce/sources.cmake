target_sources(vksight_core PRIVATE ops/reduce/masked.c ops/reduce/reduce.c)
foreach(pass rows columns finish)
  vksight_add_shader(vksight_core reduce_${pass} ops/reduce/${pass}.comp)
endforeach()
