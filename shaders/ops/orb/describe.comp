#version 450
#extension GL_GOOGLE_include_directive : require
// A workgroup gives one keypoint its place in the list, its angle and its descriptor. Only the
// patch around it is blurred, and the second half of the blur only where the pattern looks.
#define LEVEL_GROUPS
#include "common/float_keys.glsl"
#include "common/image.glsl"
#include "common/points.glsl"
#include "ops/orb/levels.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 1) readonly buffer Work { uint work[]; };
layout(std430, binding = 1) readonly buffer Chosen { uvec2 chosen[]; };
layout(std430, binding = 2) writeonly buffer Keypoints {
    uvec4 keypoint_header;
    Keypoint keypoints[];
};
layout(std430, binding = 3) writeonly buffer Descriptors {
    uvec4 descriptor_header;
    uint descriptors[];
};

// The turned pattern reaches 18 pixels, and the blur 3 more.
const int REACH = 18, RADIUS = REACH + 3, SIDE = 2 * RADIUS + 1, BLURRED_SIDE = 2 * REACH + 1;
const int DISC_RADIUS = 15, TURNS = (SIDE * SIDE + 127) / 128;
const vec4 GAUSSIAN = vec4(0.21610594, 0.19071282, 0.13107488, 0.07015933); // Sigma 2.

shared float around[SIDE * SIDE], blurred_rows[SIDE * BLURRED_SIDE];
shared int moment_x, moment_y;
shared uint place, bits[8];

int reflected(int at, int size) {
    return min(abs(at), 2 * (size - 1) - at);
}

// Also sums the disc's moments.
void stage_patch(vks_orb_level level, ivec2 centre) {
    uint loaded[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        int at = min(int(LANE) + 128 * turn, SIDE * SIDE - 1);
        uint address = level.offset + reflected(centre.x + at % SIDE - RADIUS, level.size.x) +
                       reflected(centre.y + at / SIDE - RADIUS, level.size.y) * level.stride;
        loaded[turn] = byte_of(work[address / 4], address % 4);
    }
    ivec2 moments = ivec2(0);
    for (int turn = 0; turn < TURNS; turn++) {
        int at = min(int(LANE) + 128 * turn, SIDE * SIDE - 1);
        ivec2 step = ivec2(at % SIDE, at / SIDE) - RADIUS;
        if (LANE + 128 * turn < SIDE * SIDE)
            around[at] = loaded[turn];
        if (step.x * step.x + step.y * step.y <= DISC_RADIUS * (DISC_RADIUS + 1))
            moments += step * int(loaded[turn]);
    }
    atomicAdd(moment_x, moments.x);
    atomicAdd(moment_y, moments.y);
}

// Adds the keypoints of earlier levels, and the better ones of its own.
void count_before(uint number, uint first, uint count, uvec2 own) {
    uint before = LANE < number ? chosen[LANE].x : 0;
    for (uint i = LANE; i < count; i += 128) {
        uvec2 other = chosen[first + i];
        before += uint(other.y > own.y || other.y == own.y && other.x < own.x);
    }
    atomicAdd(place, before);
}

void blur_rows() {
    for (uint i = LANE; i < SIDE * BLURRED_SIDE; i += 128) {
        uint at = i / BLURRED_SIDE * SIDE + i % BLURRED_SIDE;
        float sum = 0;
        for (int tap = 0; tap < 7; tap++)
            sum += GAUSSIAN[abs(tap - 3)] * around[at + tap];
        blurred_rows[i] = sum;
    }
}

// In degrees. The polynomial is a fit to cv::fastAtan2, whose error the descriptors share.
float direction(vec2 towards) {
    vec2 sides = abs(towards);
    float t = min(sides.x, sides.y) / max(max(sides.x, sides.y), 1), q = t * t;
    float angle = t * (57.283627 + q * (-18.667444 + q * (8.9139943 - q * 2.5397198)));
    angle = sides.y > sides.x ? 90 - angle : angle;
    angle = towards.x < 0 ? 180 - angle : angle;
    return towards.y < 0 ? 360 - angle : angle;
}

// Cosine and sine by their series: Vulkan's own may be off by 2^-11, which would move samples.
vec2 unit_vector(float degrees) {
    float quarters = roundEven(degrees / 90), x = radians(degrees - 90 * quarters), q = x * x;
    vec2 unit = vec2(1 + q * (-1. / 2 + q * (1. / 24 + q * (-1. / 720 + q / 40320))),
                     x + x * q * (-1. / 6 + q * (1. / 120 + q * (-1. / 5040 + q / 362880))));
    unit = (int(quarters) & 1) != 0 ? vec2(-unit.y, unit.x) : unit;
    return (int(quarters) & 2) != 0 ? -unit : unit;
}

float blurred_at(uint test, int first_bit, vec2 unit) {
    vec2 point = vec2(bitfieldExtract(int(test), first_bit, 8),
                      bitfieldExtract(int(test), first_bit + 8, 8));
    ivec2 turned = ivec2(roundEven(point.x * unit + point.y * vec2(-unit.y, unit.x)));
    int at = (turned.y + RADIUS) * BLURRED_SIDE + turned.x + REACH;
    float sum = GAUSSIAN[0] * blurred_rows[at];
    for (int tap = 1; tap < 4; tap++)
        sum += GAUSSIAN[tap] *
               (blurred_rows[at - tap * BLURRED_SIDE] + blurred_rows[at + tap * BLURRED_SIDE]);
    return roundEven(sum);
}

uint compare(uint test, vec2 unit) {
    return uint(blurred_at(test, 0, unit) < blurred_at(test, 16, unit));
}

void write_headers() {
    uvec2 total = uvec2(0);
    for (uint i = 0; i < MAX_LEVELS; i++)
        total += chosen[i];
    keypoint_header = uvec4(total, 0, 0);
    descriptor_header = uvec4(total.x, 0, 0, 0);
}

void main() {
    if (GROUP == 0 && LANE == 0)
        write_headers();
    uint number, index, share;
    if (!find_level(number, index, share))
        return;
    uint count = chosen[number].x;
    if (index >= count)
        return;
    vks_orb_level level = levels[number];
    uvec2 own = chosen[level.first_chosen + index], tests = pattern[LANE];
    ivec2 centre = unpack_position(own.x);
    if (LANE < 8)
        bits[LANE] = 0;
    if (LANE == 0) {
        moment_x = moment_y = 0;
        place = 0;
    }
    barrier();
    stage_patch(level, centre);
    count_before(number, level.first_chosen, count, own);
    barrier();
    blur_rows();
    barrier();
    float angle = direction(vec2(moment_x, moment_y));
    vec2 unit = unit_vector(angle);
    uint pair = compare(tests.x, unit) | compare(tests.y, unit) << 1;
    atomicOr(bits[LANE / 16], pair << 2 * (LANE % 16));
    barrier();
    if (LANE < 8)
        descriptors[8 * place + LANE] = bits[LANE];
    if (LANE == 0)
        keypoints[place] = Keypoint(vec4(vec3(centre, 2 * DISC_RADIUS + 1) * level.scale, angle),
                                    uvec4(key_bits(own.y), number, 0, 0));
}
