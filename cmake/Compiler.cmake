# Flags for vksight's own targets. All but the sanitizers' run-time libraries are private.
function(vksight_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /experimental:c11atomics)
    return()
  endif()
  # The resize taps need each operation rounded on its own, so nothing may fuse.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wundef -Wcast-qual
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${VKSIGHT_WERROR}>:-Werror>)
  # Its isnan and isfinite convert a double to a float, in a branch that is never taken.
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  # Android 15 may have pages of 16 KiB. NDKs before r28 align to 4 KiB unless told otherwise.
  if(ANDROID)
    target_link_options(${target} PRIVATE LINKER:-z,max-page-size=16384)
  endif()
  if(VKSIGHT_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined,float-cast-overflow
      -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()
