/* The host's sampled images. */
#ifndef TESTS_GPU_PICTURE_H
#define TESTS_GPU_PICTURE_H

#include "gpu/host.h"

typedef struct picture_desc {
    vks_size size;
    VkFormat format;
    VkImageLayout layout;
    const void *texels; /* With a conversion: the Y plane, and then the plane of Cb, Cr pairs. */
    size_t byte_count;
    const VkSamplerYcbcrConversionInfo *conversion;
    VkImageUsageFlags usage;       /* Besides SAMPLED and TRANSFER_DST. */
    VkSampleCountFlagBits samples; /* 0 means 1. */
} picture_desc;

typedef struct host_picture {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} host_picture;

/* Unless it has no texels: filled, in its layout, and visible to compute shaders. */
host_picture picture_create(const picture_desc *desc);
void picture_destroy(const host_picture *picture);

/* The output of `desc` for the picture must be the very bytes of that of `plain` for `pixels`. */
void assert_view_matches(const vks_hog_desc *desc, const picture_desc *picture,
                         const vks_hog_desc *plain, const void *pixels);

#endif
