target_sources(vksight_core PRIVATE
  hog/describe.c hog/detect.c hog/features.c hog/gradients.c hog/hog.c hog/meanshift.c
  hog/pyramid.c hog/rounds.c hog/scores.c hog/scoring.c hog/search.c hog/sheets.c hog/taps.c
  hog/tuning.c)
foreach(pass blocks blocks_cpu gradients)
  vksight_add_shader(vksight_core hog_${pass} hog/${pass}.comp)
  vksight_add_shader(vksight_core hog_${pass}_grey hog/${pass}.comp GREY)
endforeach()
foreach(pass cells normalise descriptors)
  vksight_add_shader(vksight_core hog_${pass} hog/${pass}.comp)
endforeach()
vksight_add_shader(vksight_core hog_hits hog/scores.comp)
vksight_add_shader(vksight_core hog_hits_direct hog/scores_direct.comp)
vksight_add_shader(vksight_core hog_hits_cpu hog/scores_direct.comp TEXELS)
vksight_add_shader(vksight_core hog_scores hog/scores.comp DENSE)
vksight_add_shader(vksight_core hog_scores_direct hog/scores_direct.comp DENSE)
vksight_add_shader(vksight_core hog_scores_cpu hog/scores_direct.comp DENSE TEXELS)
