# Writes ${STEM}.spv, which is little-endian, as the C object vks_shader_${NAME} in ${STEM}.c. With
# ARRAY_ONLY, it becomes the array ${NAME} in ${STEM}.spv.inc.
file(READ "${STEM}.spv" digits HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${digits}")
if(ARRAY_ONLY)
  file(WRITE "${STEM}.spv.inc" "static const uint32_t ${NAME}[] = {\n${words}};\n")
  return()
endif()
file(WRITE "${STEM}.c" "#include \"gpu/shader.h\"
static const uint32_t words[] = {
${words}};
const vks_shader vks_shader_${NAME} = {\"${NAME}\", words, sizeof words};
")
