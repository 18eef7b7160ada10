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

uint next_channel(uint channel) {
    return channel + 1 == channels ? 0 : channel + 1;
}

// Slots that lie `period` apart have one channel. Slot 0 began with `channel` of `pixel`.
void fold(const uint period, uint pixel, uint channel, out uvec4 folded[4]) {
    uint leap = walkers * SLOTS / channels;
    [[unroll]] for (uint i = 0; i < 4; i++) folded[i] = nothing();
    EACH_SLOT {
        folded[slot % period] = merge(folded[slot % period], to_partial(states[slot], pixel, leap));
        channel = next_channel(channel);
        pixel += uint(channel == 0);
    }
}

void main() {
    uint index = GROUP * 128 + LANE, y = index / team, member = index % team;
    if (GROUP * 128 / team >= height)
        return;
    walk(uvec2(member, y), uvec2(walkers, 0), member < walkers ? height : 0);

    uint element = member * SLOTS, pixel = y * width + element / channels;
    uint first_channel = element % channels;
    uvec4 folded[4];
    if (channels == 3)
        fold(3, pixel, first_channel, folded);
    else
        fold(4, pixel, first_channel, folded);
    for (uint wanted = 0; wanted < channels; wanted++) {
        uvec4 own = nothing();
        uint channel = first_channel;
        [[unroll]] for (uint i = 0; i < 4; i++, channel = next_channel(channel))
            own = channel == wanted ? merge(own, folded[i]) : own;
        own = merge_team(own, merged);
        if (index % merged == 0 && y < height)
            partials[index / merged * channels + wanted] = own;
    }
}
