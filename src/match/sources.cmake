target_sources(vksight_core PRIVATE match/match.c match/search.c)
foreach(pass search merge judge list)
  vksight_add_shader(vksight_core match_${pass} match/${pass}.comp)
endforeach()
