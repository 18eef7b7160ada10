#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A team of lanes reduces each row. For a whole image, the workgroup then merges its rows.
#include "reduce/partial.glsl"
#include "reduce/team.glsl"

// `walkers` of the team take quads in turn. With a multiple of 3, no slot changes its channel.
// `merged` lanes give one partial.
#define PUSH uint team, walkers, merged;
#include "reduce/walk.glsl"

layout(std430, binding = 2) writeonly buffer Partials { uvec4 partials[]; };

void main() {
    uint index = GROUP * 128 + LANE, y = index / team, member = index % team;
    if (GROUP * 128 / team >= height)
        return;
    walk(uvec2(member, y), uvec2(walkers, 0), member < walkers ? height : 0);

    uint first_x = member * SLOTS / channels, first_channel = member * SLOTS % channels;
    uint leap = walkers * SLOTS / channels;
    for (uint wanted = 0; wanted < channels; wanted++) {
        uvec4 own = nothing();
        uint pixel = y * width + first_x, channel = first_channel;
        EACH_SLOT {
            if (channel == wanted)
                own = merge(own, to_partial(states[slot], pixel, leap));
            bool last = channel + 1 == channels;
            channel = last ? 0 : channel + 1;
            pixel += uint(last);
        }
        own = merge_team(own, merged);
        if (index % merged == 0 && y < height)
            partials[index / merged * channels + wanted] = own;
    }
}
