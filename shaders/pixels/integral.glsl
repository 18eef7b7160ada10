// The integral image goes in bands of 16 rows, and in runs of four columns. Each of its sums leaves
// out its own row and column, so whatever is read beyond the image reaches no result.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform Push {
    uint width, height, source_stride, target_stride;
    uint runs, bands; // They cover the result.
};

const uint BAND = 16;

#define EACH_ROW [[unroll]] for (uint row = 0; row < BAND; row++)

IMAGE_INPUT(source, 0)

#ifdef FLOAT
#define Value float
#define Values vec4
#define Run uvec4
#define read_run(run, y) source_quad(min(y, height - 1) * source_stride + 16 * (run))
#define values_of uintBitsToFloat
#else
#define Value uint
#define Values uvec4
#define Run uint
#define read_run(run, y) source_word(min(y, height - 1) * source_stride + 4 * (run))
#define values_of unpack_bytes
#endif
