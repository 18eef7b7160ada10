# The one list of operator families, and of the passes that operators share. A family's files are
# found by its folder, and docs/internals.md says what each holds.
set(VKSIGHT_FAMILIES
  ops/hog
  ops/fhog
  passes/frame
  passes/boxes
  passes/refine
  ops/pixels
  ops/pyramid
  ops/reduce
  ops/histogram
  ops/convolution
  ops/edges
  ops/lines
  ops/corners
  ops/orb
  ops/match
  ops/flow
  ops/signature)

# vksight_add_family_files(<target> <root> <stem>) compiles <root>/<family>/<stem>*.c into the
# target, and writes <stem>_families.inc: a line FAMILY(name) for each family that has a <stem>.c.
function(vksight_add_family_files target root stem)
  set(lines "")
  foreach(family IN LISTS VKSIGHT_FAMILIES)
    file(GLOB sources CONFIGURE_DEPENDS "${root}/${family}/${stem}*.c")
    target_sources(${target} PRIVATE ${sources})
    if("${root}/${family}/${stem}.c" IN_LIST sources)
      cmake_path(GET family FILENAME name)
      string(APPEND lines "FAMILY(${name})\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT "${vksight_BINARY_DIR}/generated/${stem}_families.inc" CONTENT "${lines}")
  target_include_directories(${target} PRIVATE "${vksight_BINARY_DIR}/generated")
endfunction()
