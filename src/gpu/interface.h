/* How the host hands structs to shaders. Each family declares its own in its interface.h:
 *
 *   vks_NAME_push        a push block, with the same name and fields in GLSL
 *   vks_NAME_constants   the specialization constants of the shaders that have that push block, in
 *                        lower case and in the order of their ids. A workgroup size that is
 *                        specialized is called local_size_x.
 *   any other vks_*      a uniform block or a record of a table, again under the same names
 *
 * Every number takes 32 bits, also a GLSL bool. tests/shaders/ checks the structs against the
 * compiled shaders. */
#ifndef VKS_GPU_INTERFACE_H
#define VKS_GPU_INTERFACE_H

#include <stddef.h>
#include <stdint.h>

#define VKS_MAX_PUSH_BYTES 128 /* What every device offers. */
#define VKS_MAX_CONSTANTS 12

/* Any vks_NAME_push, and any vks_NAME_constants, followed by zeros. */
typedef struct vks_push {
    uint32_t words[VKS_MAX_PUSH_BYTES / 4];
} vks_push;

typedef struct vks_constants {
    uint32_t by_id[VKS_MAX_CONSTANTS];
} vks_constants;

/* From a type and its initialisers: VKS_PUSH(vks_clear_push, .count = 4, .value = 0). */
#define VKS_PUSH(type, ...) VKS_PUSH_FROM(((type){__VA_ARGS__}))
#define VKS_CONSTANTS(type, ...) VKS_CONSTANTS_FROM(((type){__VA_ARGS__}))

/* From a variable. */
#define VKS_PUSH_FROM(fields) vks_pack_push(&(fields), VKS_SIZE_THAT_FITS(fields, vks_push))
#define VKS_CONSTANTS_FROM(fields)                                                                 \
    vks_pack_constants(&(fields), VKS_SIZE_THAT_FITS(fields, vks_constants))

/* The size of `value`. It does not compile if that is more than the size of `room`. */
#define VKS_SIZE_THAT_FITS(value, room)                                                            \
    sizeof(char[sizeof(value) <= sizeof(room) ? (int)sizeof(value) : -1])

vks_push vks_pack_push(const void *fields, size_t size);
vks_constants vks_pack_constants(const void *fields, size_t size);

/* shaders/common/clear.comp */
typedef struct vks_clear_push {
    uint32_t count, value;
} vks_clear_push;

/* shaders/common/part_gate.comp */
#define VKS_EMPTY_OUTPUT_WORDS 8

typedef struct vks_part_gate_push {
    uint32_t part, next_part; /* 0 follows the last. */
    uint32_t dispatch_words;
    uint32_t items, item_words; /* Of the output. No items before the last part. */
    uint32_t empty[VKS_EMPTY_OUTPUT_WORDS];
} vks_part_gate_push;

#endif
