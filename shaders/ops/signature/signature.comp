#version 450
#extension GL_GOOGLE_include_directive : require
// A group makes one box's signature, and a lane takes one sample in each band. Each sample is
// shared between the 8 bins around its colour, in whole numbers, so the order of the sums does not
// matter.
#include "common/groups.glsl"
#include "common/image.glsl"

const int COLUMNS = 16, ROWS = 8, BANDS = 4, BINS = 4 * 3 * 3, WORDS = BANDS * BINS / 4;
// Between the centres of bins. Clothes are mostly dull, so a slight tint already counts in full.
const int BRIGHTNESS_STEP = 85, TINT_STEP = 24;
const uint BAND_TOTAL = COLUMNS * ROWS * BRIGHTNESS_STEP * TINT_STEP * TINT_STEP;

layout(local_size_x = 128) in;

IMAGE_INPUT(frame, 0)

struct Box {
    ivec2 corner, size;
    uvec4 other;
};

layout(std430, binding = 1) readonly buffer Boxes {
    uint vertex_count, box_count, rest_of_header[6];
    Box boxes[];
};

layout(std430, binding = 2) writeonly buffer Signatures {
    uvec4 header;
    uint words[];
};

layout(push_constant) uniform vks_signature_push {
    ivec2 frame_size;
    uint row_stride, pixel_size, red_at, green_at, blue_at, max_boxes;
};

shared uint sums[BANDS * BINS];

void add_sample(uint band, ivec2 at) {
    uint pixel = uint(at.y) * row_stride + uint(at.x) * pixel_size;
    ivec3 rgb =
        ivec3(frame_u8(pixel + red_at), frame_u8(pixel + green_at), frame_u8(pixel + blue_at));
    ivec3 colour = ivec3((rgb.r + 2 * rgb.g + rgb.b) / 4,
                         clamp(rgb.rb - rgb.g, -TINT_STEP, TINT_STEP) + TINT_STEP);
    const ivec3 steps = ivec3(BRIGHTNESS_STEP, TINT_STEP, TINT_STEP);
    ivec3 lower = min(colour / steps, ivec3(2, 1, 1));
    for (int corner = 0; corner < 8; corner++) {
        ivec3 bin = lower + (ivec3(corner) >> ivec3(2, 1, 0) & 1);
        ivec3 share = steps - abs(colour - bin * steps);
        atomicAdd(sums[band * BINS + uint(9 * bin.x + 3 * bin.y + bin.z)],
                  uint(share.x * share.y * share.z));
    }
}

void add_samples(Box box) {
    // The operations are in this order so that no coordinate of a box can overflow.
    ivec2 start = clamp(box.corner, ivec2(0), frame_size);
    ivec2 size = min(max(box.size, 0) + min(box.corner, 0), frame_size - start);
    if (size.x <= 0 || size.y <= 0)
        return;
    int column = int(LANE) % COLUMNS + COLUMNS / 2, row = int(LANE) / COLUMNS + ROWS / 2;
    for (uint band = 0; band < BANDS; band++, row += ROWS)
        add_sample(band, start + size * (2 * ivec2(column, row) + 1) /
                                     (2 * ivec2(2 * COLUMNS, (BANDS + 1) * ROWS)));
}

void main() {
    uint count = min(box_count, max_boxes);
    if (GROUP == 0 && LANE == 0)
        header = uvec4(count, 0, 0, 0);
    if (GROUP >= count)
        return;
    for (uint i = LANE; i < BANDS * BINS; i += COLUMNS * ROWS)
        sums[i] = 0;
    barrier();
    add_samples(boxes[GROUP]);
    barrier();
    if (LANE < WORDS) {
        uint at = 4 * LANE;
        uvec4 four = uvec4(sums[at], sums[at + 1], sums[at + 2], sums[at + 3]);
        words[GROUP * WORDS + LANE] = pack_bytes((255 * four + BAND_TOTAL / 2) / BAND_TOTAL);
    }
}
