#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Writes the vks_line_list. A line's place is the number of hits that precede it.
#include "ops/lines/angles.glsl"

layout(local_size_x = 128) in;

#define HITS_BINDING 1
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

struct Line {
    float rho, theta;
    uint votes;
};

layout(std430, binding = 2) writeonly buffer List { uvec4 header; Line lines[]; };

const uint GROUP_LINES = 8, BURST = 4;

shared uint places[GROUP_LINES];

// Each lane compares its share of all the hits with the workgroup's lines.
void count_preceding(uint count) {
    uvec2 keys[GROUP_LINES];
    uint before[GROUP_LINES];
    [[unroll]] for (uint line = 0; line < GROUP_LINES; line++) {
        keys[line] = load_key(min(UNCUT_GROUP * GROUP_LINES + line, count - 1));
        before[line] = 0;
    }
    for (uint first = LANE; first < count; first += BURST * 128) {
        [[unroll]] for (uint i = 0; i < BURST * 128; i += 128) {
            uvec2 other = load_key(min(first + i, count - 1)) | (first + i < count ? 0 : ~0u);
            [[unroll]] for (uint line = 0; line < GROUP_LINES; line++)
                before[line] += uint(precedes(other, keys[line]));
        }
    }
    [[unroll]] for (uint line = 0; line < GROUP_LINES; line++)
        atomicAdd(places[line], before[line]);
}

void main() {
    uint count = HITS(HIT_COUNT), discarded = HITS(DISCARDED_COUNT);
    if (UNCUT_GROUP == 0 && LANE == 0)
        header = uvec4(count, count + discarded, discarded > 0, 0);
    if (UNCUT_GROUP * GROUP_LINES >= count)
        return;
    if (LANE < GROUP_LINES)
        places[LANE] = 0;
    barrier();
    uint index = UNCUT_GROUP * GROUP_LINES + LANE;
    count_preceding(count);
    barrier();
    if (LANE >= GROUP_LINES || index >= count)
        return;
    uvec2 key = load_key(index);
    vks_hough_angle angle = angles[key.y / span];
    int number = angle.first_distance + int(key.y % span) + origin_number();
    precise float distance = (float(number) - float(distance_count - 1) * 0.5) * rho;
    lines[places[LANE]] = Line(distance, angle.theta, ~key.x);
}
