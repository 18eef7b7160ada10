#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A team of lanes reduces each row. For a whole image, the workgroup then merges its rows.

layout(push_constant) uniform vks_reduce_rows_push {
    uint width, height, source_stride, mask_stride, row_quads;
    uint team, walkers, merged;
};

#define STATES CHANNELS
#define RESULTS CHANNELS
#include "common/masked.glsl"
#include "ops/reduce/partial.glsl"
#include "ops/reduce/team.glsl"
#include "ops/reduce/walk.glsl"

layout(std430, binding = 2) writeonly buffer Partials { uvec4 partials[]; };

void main() {
    uint index = GROUP * 128 + LANE, y = index / team, member = index % team;
    if (GROUP * 128 / team >= height)
        return;
    uint start = member < walkers && y < height ? member : row_quads;
    walk(uvec2(start, y), uvec2(walkers, 0), steps_before(whole_quads(), start, walkers),
         steps_before(row_quads, start, walkers));

    uint first = y * width * CHANNELS + member * SLOTS;
    EACH(i, CHANNELS) states[i] = to_partial(states[i], first + i, walkers * SLOTS / CHANNELS);
    EACH(channel, CHANNELS) {
        own[channel] = states[0];
        EACH(i, CHANNELS)
            own[channel] = (member * SLOTS + i) % CHANNELS == channel ? states[i] : own[channel];
    }
    merge_team(merged);
    if (index % merged == 0 && y < height)
        EACH(channel, CHANNELS) partials[index / merged * CHANNELS + channel] = own[channel];
}
