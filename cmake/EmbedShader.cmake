# Writes ${STEM}.spv, which is little-endian, as the C object vks_shader_${NAME} in ${STEM}.c.
file(READ "${STEM}.spv" digits HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${digits}")
file(WRITE "${STEM}.c" "#include \"gpu/shader.h\"
static const uint32_t words[] = {
${words}};
const vks_shader vks_shader_${NAME} = {\"${NAME}\", words, sizeof words};
")
