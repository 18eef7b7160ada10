#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_spirv_intrinsics : require
// Scores all windows in 8 bits, and lists those whose exact score may reach the threshold.
// src/ops/hog/screening.c bounds the error.

// OpSUDot, spelled out because older compilers lack GL_EXT_integer_dot_product. The capabilities are
// DotProductInput4x8BitPacked and DotProduct.
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6018, 6019], id = 4452)
int dot_bytes(uint signed_bytes, uint unsigned_bytes, spirv_literal int packing);

#define COARSE
#include "ops/hog/tile.glsl"
#include "ops/hog/suspects.glsl"

void main() {
    if (GROUP >= groups)
        return;
    uint group, record = find_record(directory, group);
    vks_hog_windows windows = load_windows(record);
    PREPARE_REPORTS
    sum_tile(windows, group);
    [[unroll]] for (uint i = 0; i < RUN; i++)
        tile[i * LANES + LANE] = uint(sums[i]);
    barrier();
    uvec2 corner = corner_of(windows, group * RUNS + LANE % RUNS);
    [[dont_unroll]] for (uint i = LANE / RUNS; i < RUN; i += SLICES) {
        uint total = 0;
        [[unroll]] for (uint slice = 0; slice < SLICES; slice++)
            total += tile[i * LANES + slice * RUNS + LANE % RUNS];
        if (WANTED(float(int(total)) * coarse_step + coarse_error) &&
            starts_window(windows, corner + uvec2(0, i)))
            add_suspect(record, corner + uvec2(0, i));
    }
}
