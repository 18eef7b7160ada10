#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A workgroup walks along a band, 512 columns at a time, and sums the column sums along each row.
// For bytes, 512 column sums always fit 32 bits, so only what is carried on needs 64.
#include "ops/pixels/integral.glsl"

layout(constant_id = 0) const bool WIDE = false;

layout(std430, binding = 1) readonly buffer Sums { Values sums[]; };
IMAGE_OUTPUT(target, 2)

// As bits: a float in x, or the low and high word.
uvec2 add(uvec2 sum, Value value) {
#ifdef FLOAT
    return uvec2(floatBitsToUint(uintBitsToFloat(sum.x) + value), 0);
#else
    uint carry, low = uaddCarry(sum.x, value, carry);
    return uvec2(low, WIDE ? sum.y + carry : 0);
#endif
}

// A row has segments of BAND lanes, with a gap after each to spread them over the banks.
const uint SEGMENTS = 128 / BAND, PITCH = BAND + 1;
shared Value totals[128 * PITCH], segment_totals[128];
shared uvec2 segment_starts[128];

uint own_total(uint row) {
    return row * SEGMENTS * PITCH + LANE + LANE / BAND;
}

// Here a lane owns one segment of one row. Each total becomes the sum of those before it.
void scan_rows(inout uvec2 carried) {
    barrier();
    Value sum = Value(0);
    for (uint at = 0; at < BAND; at++) {
        Value own = totals[LANE * PITCH + at];
        totals[LANE * PITCH + at] = sum;
        sum += own;
    }
    segment_totals[LANE] = sum;
    barrier();
    Value before = Value(0), all = Value(0);
    for (uint segment = 0; segment < SEGMENTS; segment++) {
        before = segment == LANE % SEGMENTS ? all : before;
        all += segment_totals[LANE / SEGMENTS * SEGMENTS + segment];
    }
    segment_starts[LANE] = add(carried, before);
    carried = add(carried, all);
    barrier();
}

void write_quad(uint quad, uint row, Values columns) {
    uint y = GROUP * BAND + row, size = WIDE ? 8 : 4;
    if (y > height)
        return;
    uvec2 a = add(segment_starts[row * SEGMENTS + LANE / BAND], totals[own_total(row)]);
    uvec2 b = add(a, columns.x), c = add(b, columns.y), d = add(c, columns.z);
    uint address = y * target_stride + 4 * size * quad;
    uint row_end = y * target_stride + size * (width + 1);
    target_put_quad(address, WIDE ? uvec4(a, b) : uvec4(a.x, b.x, c.x, d.x), row_end);
    if (WIDE)
        target_put_quad(address + 16, uvec4(c, d), row_end);
}

void main() {
    uvec2 carried = uvec2(0);
    for (uint first = 0; first < quads; first += 128) {
        uint quad = min(first + LANE, quads - 1);
        Values above = sums[GROUP * quads + quad], columns = above;
        Quad pixels[BAND];
        read_band(quad, GROUP, pixels);
        EACH_ROW {
            totals[own_total(row)] = columns.x + columns.y + columns.z + columns.w;
            columns += values_of(pixels[row]);
        }
        scan_rows(carried);
        if (first + LANE < quads) {
            EACH_ROW {
                write_quad(quad, row, above);
                above += values_of(pixels[row]);
            }
        }
    }
}
