// read_upright() for packed and two-plane pixels in a buffer, at any alignment.
layout(constant_id = 1) const bool YCBCR = false;
layout(constant_id = 4) const bool WHOLE_WORDS = false;

layout(std430, binding = 0) readonly buffer Frame { uint frame[]; };

uint read_byte(uint offset) {
    uint address = ITEM * item_size + offset;
    return bitfieldExtract(frame[address >> 2], int(address & 3) * 8, 8);
}

uvec3 read_upright(uint x, uint y) {
    uvec2 at = uvec2(stored_position(ivec2(x, y)));
    uint pixel = at.y * row_stride + at.x * pixel_size;
    if (GREY)
        return uvec3(read_byte(pixel));
    if (WHOLE_WORDS) // One load in place of three, which matters on lavapipe.
        return uvec3(frame[(ITEM * item_size + pixel) / 4]) >> 8 * uvec3(red_at, 1, blue_at) & 255;
    if (!YCBCR)
        return uvec3(read_byte(pixel + red_at), read_byte(pixel + 1), read_byte(pixel + blue_at));
    uint pair = chroma_offset + at.y / 2 * chroma_stride + at.x / 2 * 2;
    int cb = int(read_byte(pair + blue_at)) - 128, cr = int(read_byte(pair + red_at)) - 128;
    int luma = max(int(read_byte(pixel)) - black, 0) * luma_gain + (1 << 19);
    ivec3 rgb = luma + ivec3(red_cr * cr, green_cb * cb + green_cr * cr, blue_cb * cb);
    return uvec3(clamp(rgb >> 20, 0, 255));
}
