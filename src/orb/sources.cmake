target_sources(vksight_core PRIVATE orb/levels.c orb/orb.c)
foreach(pass resize corners harris choose describe)
  vksight_add_shader(vksight_core orb_${pass} orb/${pass}.comp)
endforeach()
