vksight_add_library(learn
  learn/dataset.c learn/evaluate.c learn/monitor.c learn/overrides.c learn/tally.c
  learn/import/file.c learn/import/import.c learn/import/liblinear.c learn/import/opencv_svm.c
  learn/import/support_vectors.c learn/import/words.c learn/train/train.c)
# The shared core and runner hide these helpers, so a shared vksight::learn has its own copy.
if(BUILD_SHARED_LIBS)
  target_sources(vksight_learn PRIVATE base/desc.c base/error.c model/dlib_kinds.c model/foreign.c
    model/document.c model/refiner.c model/text.c model/xml.c model/yaml.c tasks/search.c)
endif()

# By path, not as imported targets: find_package(vksight) must not need them for the core alone.
target_include_directories(vksight_learn SYSTEM PRIVATE ${ZLIB_INCLUDE_DIRS})
set(vksight_learn_needs ${ZLIB_LIBRARIES})

option(VKSIGHT_WITH_LIBLINEAR "Let vksight::learn train, if LIBLINEAR is found" ON)
find_path(VKSIGHT_LIBLINEAR_INCLUDE_DIR linear.h PATH_SUFFIXES liblinear)
find_library(VKSIGHT_LIBLINEAR_LIBRARY linear)
if(VKSIGHT_WITH_LIBLINEAR AND VKSIGHT_LIBLINEAR_INCLUDE_DIR AND VKSIGHT_LIBLINEAR_LIBRARY)
  target_include_directories(vksight_learn SYSTEM PRIVATE ${VKSIGHT_LIBLINEAR_INCLUDE_DIR})
  target_sources(vksight_learn PRIVATE learn/train/samples.c learn/train/shape.c learn/train/solver.c
    learn/train/threshold.c learn/train/trainer.c learn/train/windows.c)
  target_compile_definitions(vksight_learn PRIVATE VKS_HAS_LIBLINEAR)
  list(APPEND vksight_learn_needs ${VKSIGHT_LIBLINEAR_LIBRARY})
else()
  message(STATUS "Building without LIBLINEAR (liblinear-dev): vksight will not train")
endif()

option(VKSIGHT_WITH_OPENBLAS "Let vksight::learn train refiners, if OpenBLAS is found" ON)
find_path(VKSIGHT_OPENBLAS_INCLUDE_DIR openblas_config.h PATH_SUFFIXES openblas)
find_library(VKSIGHT_OPENBLAS_LIBRARY openblas)
if(VKSIGHT_LIBLINEAR_LIBRARY IN_LIST vksight_learn_needs AND VKSIGHT_WITH_OPENBLAS
   AND VKSIGHT_OPENBLAS_INCLUDE_DIR AND VKSIGHT_OPENBLAS_LIBRARY)
  set(sources augment.c crop.c descent.c examples.c network.c refine.c)
  list(TRANSFORM sources PREPEND learn/refine/)
  target_sources(vksight_learn PRIVATE ${sources})
  # Without these promises, compilers leave square roots and comparisons out of vector code.
  set_source_files_properties(${sources} PROPERTIES
    COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
  target_compile_definitions(vksight_learn PRIVATE VKS_HAS_BLAS _XOPEN_SOURCE=700)
  target_include_directories(vksight_learn SYSTEM PRIVATE ${VKSIGHT_OPENBLAS_INCLUDE_DIR})
  list(APPEND vksight_learn_needs ${VKSIGHT_OPENBLAS_LIBRARY} pthread)
else()
  message(STATUS "Building without OpenBLAS (libopenblas-dev): vksight will not train refiners")
endif()
target_link_libraries(vksight_learn PUBLIC vksight_runner
  PRIVATE ${vksight_learn_needs} $<$<BOOL:${UNIX}>:m>)
set(vksight_learn_needs ${vksight_learn_needs} PARENT_SCOPE)
