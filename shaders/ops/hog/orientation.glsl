// A pixel's gradient magnitude and its place among the bins, by OpenCV's arithmetic.

// The gradient of the strongest channel, and its squared length. A fused multiply-add would choose
// another channel now and then, hence `precise`.
vec3 strongest_gradient(Pixel dx, Pixel dy, bool red_wins_ties) {
    precise Pixel squares = dx * dx + dy * dy;
    vec3 best = vec3(CHANNEL(dx, 0), CHANNEL(dy, 0), CHANNEL(squares, 0));
    [[unroll]] for (int channel = 1; channel < CHANNELS; channel++) {
        vec3 other = vec3(CHANNEL(dx, channel), CHANNEL(dy, channel), CHANNEL(squares, channel));
        best = (red_wins_ties ? other.z >= best.z : other.z > best.z) ? other : best;
    }
    return best;
}

// From -0.5 to bins - 0.5; bin b is centred on b. The arctangent is OpenCV's polynomial.
float bin_position(vec2 gradient, float bins, bool signed_gradients) {
    float quarter_turn = bins * (signed_gradients ? 0.25 : 0.5);
    float per_radian = quarter_turn * 0.6366197723675814;
    vec2 size = abs(gradient);
    float ratio = min(size.x, size.y) / (max(size.x, size.y) + 2.220446049250313e-16);
    float square = ratio * ratio;
    float angle = -0.04432655554792128 * per_radian;
    angle = angle * square + 0.1555786518463281 * per_radian;
    angle = angle * square - 0.3258083974640975 * per_radian;
    angle = (angle * square + 0.9997878412794807 * per_radian) * ratio;
    // Measured from the vertical, the other quadrants differ only in sign.
    float from_vertical = size.y > size.x ? angle : quarter_turn - angle;
    if (!signed_gradients) {
        uint opposite = (floatBitsToUint(gradient.x) ^ floatBitsToUint(gradient.y)) & 0x80000000u;
        return (quarter_turn - 0.5) - uintBitsToFloat(floatBitsToUint(from_vertical) ^ opposite);
    }
    float from_left = quarter_turn + (gradient.x < 0 ? -from_vertical : from_vertical);
    return (2 * quarter_turn - 0.5) + (gradient.y < 0 ? from_left : -from_left);
}
