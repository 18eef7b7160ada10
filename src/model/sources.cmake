target_sources(vksight_core PRIVATE model/model.c model/people.c)
