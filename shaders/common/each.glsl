// A loop that is always unrolled, so that its index is a constant and arrays stay in registers.
#ifndef COMMON_EACH_GLSL
#define COMMON_EACH_GLSL

#define EACH(i, count) [[unroll]] for (uint i = 0; i < (count); i++)

#endif
