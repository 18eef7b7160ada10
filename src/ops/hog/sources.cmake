target_sources(vksight_core PRIVATE
  ops/hog/describe.c ops/hog/detect.c ops/hog/features.c ops/hog/gradients.c ops/hog/hog.c
  ops/hog/meanshift.c ops/hog/pyramid.c ops/hog/rounds.c ops/hog/scores.c ops/hog/scoring.c
  ops/hog/screening.c ops/hog/search.c ops/hog/sheets.c ops/hog/taps.c ops/hog/tuning.c
  ops/hog/box_grids.c ops/hog/defaults.c ops/hog/dlib.c)
foreach(pass blocks blocks_cpu gradients)
  vksight_add_shader(vksight_core hog_${pass} ops/hog/${pass}.comp)
  vksight_add_shader(vksight_core hog_${pass}_grey ops/hog/${pass}.comp GREY)
endforeach()
foreach(pass cells normalise descriptors)
  vksight_add_shader(vksight_core hog_${pass} ops/hog/${pass}.comp)
endforeach()
vksight_add_shader(vksight_core hog_hits ops/hog/scores.comp)
vksight_add_shader(vksight_core hog_hits_direct ops/hog/scores_direct.comp)
vksight_add_shader(vksight_core hog_hits_cpu ops/hog/scores_direct.comp TEXELS)
vksight_add_shader(vksight_core hog_scores ops/hog/scores.comp DENSE)
vksight_add_shader(vksight_core hog_scores_direct ops/hog/scores_direct.comp DENSE)
vksight_add_shader(vksight_core hog_scores_cpu ops/hog/scores_direct.comp DENSE TEXELS)
# The fast path of VKS_FAST_DOT_PRODUCT.
vksight_add_shader(vksight_core hog_blocks_screened ops/hog/blocks.comp SCREENED)
vksight_add_shader(vksight_core hog_blocks_screened_grey ops/hog/blocks.comp SCREENED GREY)
vksight_add_shader(vksight_core hog_screen ops/hog/screen.comp)
vksight_add_shader(vksight_core hog_hits_screened ops/hog/scores.comp SCREENED)
