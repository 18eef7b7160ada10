target_sources(vksight_core PRIVATE ops/orb/levels.c ops/orb/orb.c)
foreach(pass resize corners harris choose describe)
  vksight_add_shader(vksight_core orb_${pass} ops/orb/${pass}.comp)
endforeach()
