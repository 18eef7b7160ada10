// The integral image is made in bands of rows, and in quads of four columns. Each of its sums
// leaves out its own row and column, so whatever is read beyond the image reaches no result.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_integral_push {
    uint width, height, source_stride, target_stride;
    uint quads, bands;
};

const uint BAND = 8;

#define EACH_ROW [[unroll]] for (uint row = 0; row < BAND; row++)

IMAGE_INPUT(source, 0)

uint address_of(uint offset, uint band, uint row) {
    return min(band * BAND + row, height - 1) * source_stride + offset;
}

// A branch between two loads would make the second wait for the first.
#ifdef FLOAT
#define Value float
#define Values vec4
#define Quad uvec4
#define values_of uintBitsToFloat

void read_band(uint quad, uint band, out Quad pixels[BAND]) {
    if (source_stride % 16 == 0 && 4 * quad + 4 <= width) {
        EACH_ROW pixels[row] = source_quads[address_of(16 * quad, band, row) >> 4];
    } else {
        EACH_ROW {
            uint at = address_of(16 * quad, band, row) >> 2;
            pixels[row] = uvec4(source_clamped(at), source_clamped(at + 1), source_clamped(at + 2),
                                source_clamped(at + 3));
        }
    }
}
#else
#define Value uint
#define Values uvec4
#define Quad uint
#define values_of unpack_bytes

void read_band(uint quad, uint band, out Quad pixels[BAND]) {
    EACH_ROW pixels[row] = source_clamped(address_of(4 * quad, band, row) >> 2);
    if (source_stride % 4 != 0) {
        EACH_ROW {
            uint address = address_of(4 * quad, band, row);
            pixels[row] = join_words(pixels[row], source_clamped((address >> 2) + 1), address & 3);
        }
    }
}
#endif
