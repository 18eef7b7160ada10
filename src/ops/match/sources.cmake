target_sources(vksight_core PRIVATE ops/match/match.c ops/match/search.c)
foreach(pass search merge judge list)
  vksight_add_shader(vksight_core match_${pass} ops/match/${pass}.comp)
endforeach()
