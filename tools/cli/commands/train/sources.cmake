# train and eval, and the label files that they read.
target_sources(vksight_cli_parts PRIVATE
  commands/eval/command.c commands/eval/curve.c commands/eval/mistakes.c commands/eval/tally.c
  io/labels/coco.c io/labels/csv.c io/labels/labels.c io/labels/reader.c io/labels/visit.c io/labels/voc.c
  io/labels/yolo.c
  commands/train/command.c commands/train/samples.c commands/train/shape.c commands/train/weights.c commands/train/windows.c)

find_package(EXPAT REQUIRED)
find_package(Threads REQUIRED)
find_path(VKSIGHT_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(VKSIGHT_CSV_LIBRARY csv REQUIRED)
find_path(VKSIGHT_JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(VKSIGHT_JANSSON_LIBRARY jansson REQUIRED)
target_include_directories(vksight_cli_parts SYSTEM PRIVATE
  ${VKSIGHT_CSV_INCLUDE_DIR} ${VKSIGHT_JANSSON_INCLUDE_DIR})
target_link_libraries(vksight_cli_parts PRIVATE
  EXPAT::EXPAT Threads::Threads ${VKSIGHT_CSV_LIBRARY} ${VKSIGHT_JANSSON_LIBRARY})

option(VKSIGHT_WITH_LIBLINEAR "Let the vksight command train, if LIBLINEAR is found" ON)
find_path(VKSIGHT_LIBLINEAR_INCLUDE_DIR linear.h PATH_SUFFIXES liblinear)
find_library(VKSIGHT_LIBLINEAR_LIBRARY linear)
if(VKSIGHT_WITH_LIBLINEAR AND VKSIGHT_LIBLINEAR_INCLUDE_DIR AND VKSIGHT_LIBLINEAR_LIBRARY)
  target_sources(vksight_cli_parts PRIVATE commands/train/solver.c commands/train/threshold.c commands/train/trainer.c)
  target_include_directories(vksight_cli_parts SYSTEM PRIVATE ${VKSIGHT_LIBLINEAR_INCLUDE_DIR})
  target_link_libraries(vksight_cli_parts PRIVATE ${VKSIGHT_LIBLINEAR_LIBRARY})
  set_source_files_properties(commands/train/command.c PROPERTIES COMPILE_DEFINITIONS CLI_HAS_LIBLINEAR)
else()
  message(STATUS "Building without LIBLINEAR (liblinear-dev): `vksight train` will not run")
endif()
