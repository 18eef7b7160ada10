target_sources(vksight_core PRIVATE model/builtin.c model/document.c model/load.c model/load_refiner.c model/model.c
  model/pedestrians.c model/people.c model/refiner.c model/save.c model/text.c model/xml.c model/yaml.c)
target_sources(vksight_core PRIVATE
  model/dlib_file.c model/dlib_kinds.c model/faces.c model/fhog.c model/foreign.c model/load_fhog.c
  model/low_rank.c)
