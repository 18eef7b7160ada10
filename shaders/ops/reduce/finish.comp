#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A team of lanes merges the partials of each result, and writes it in its public form.
layout(constant_id = 0) const bool FLOATS = false;

#define RESULTS 1
#include "ops/reduce/partial.glsl"
#include "ops/reduce/team.glsl"

layout(std430, binding = 0) readonly buffer Partials { uvec4 partials[]; };
layout(std430, binding = 1) writeonly buffer Results { uint words[]; };

layout(push_constant) uniform vks_reduce_finish_push {
    uint results, partial_count, team, width;
    bool mean;
};

void write_extreme(uint at, uint which, uint key, uint pixel) {
    bool found = pixel != NONE;
    words[at + which] = !found ? 0 : FLOATS ? key_bits(key) : floatBitsToUint(float(key));
    words[at + 2 + 2 * which] = found ? pixel % width : NONE;
    words[at + 3 + 2 * which] = found ? pixel / width : NONE;
}

void write_result(uint result, uvec4 all) {
    if (EXTREMES) {
        write_extreme(6 * result, 0, all.x, all.y);
        write_extreme(6 * result, 1, ~all.z, all.w);
    } else if (mean) {
        float sum = FLOATS ? uintBitsToFloat(all.x) : float(all.y) * 4294967296.0 + float(all.x);
        words[result] = floatBitsToUint(sum / float(max(all.z, 1)));
    } else if (FLOATS) {
        words[result] = all.x;
    } else {
        words[2 * result] = all.x;
        words[2 * result + 1] = all.y;
    }
}

void main() {
    uint index = GROUP * 128 + LANE, result = index / team, member = index % team;
    own[0] = nothing();
    for (uint next = member; result < results && next < partial_count; next += 8 * team) {
        uvec4 some[8];
        [[unroll]] for (uint i = 0; i < 8; i++)
            some[i] = partials[min(next + i * team, partial_count - 1) * results + result];
        [[unroll]] for (uint i = 0; i < 8; i++)
            own[0] = next + i * team < partial_count ? merge(own[0], some[i]) : own[0];
    }
    merge_team(team);
    if (member == 0 && result < results)
        write_result(result, own[0]);
}
