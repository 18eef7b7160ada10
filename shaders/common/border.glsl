// The modes of vks_border.
#ifndef COMMON_BORDER_GLSL
#define COMMON_BORDER_GLSL

const uint BORDER_CONSTANT = 0, BORDER_REPLICATE = 1, BORDER_REFLECT = 2, BORDER_WRAP = 3,
           BORDER_REFLECT_101 = 4;

// cv::borderInterpolate, at any distance: a position from 0 to size - 1, or -1 for the constant.
int border_position(int at, int size, uint border) {
    if (uint(at) < uint(size))
        return at;
    if (border == BORDER_CONSTANT)
        return -1;
    if (border == BORDER_REPLICATE || size == 1)
        return clamp(at, 0, size - 1);
    // GLSL leaves the remainder of a negative number undefined.
    if (border == BORDER_WRAP)
        return at < 0 ? size - 1 - (-1 - at) % size : at % size;
    int repeated = border == BORDER_REFLECT ? 1 : 0, period = 2 * (size - 1 + repeated);
    int phase = (at < 0 ? -at - repeated : at) % period;
    return phase < size ? phase : period - repeated - phase;
}

#endif
