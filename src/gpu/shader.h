#ifndef VKS_GPU_SHADER_H
#define VKS_GPU_SHADER_H

#include <stddef.h>
#include <stdint.h>

/* Embedded SPIR-V. vksight_add_shader() in CMake defines one, named vks_shader_<name>. */
typedef struct vks_shader {
    const char *name;
    const uint32_t *words;
    size_t size;
} vks_shader;

#endif
