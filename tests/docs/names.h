/* What the manual's C excerpts take for granted. */
#include <stdio.h>
#include <vksight/vksight.h>

extern vks_error error;
extern const vks_model *model;
extern vks_runner *runner;
extern vks_detector *detector;
extern vks_watcher *watcher;
extern const vks_detections *found;
extern vks_orb_desc orb;

extern vks_frame frame;
extern uint32_t frame_count, slot, count;
extern double seconds, picture_time, now;
extern vks_size picture_size, window_size;
extern const vks_box *boxes;
extern void *pixels;
extern const void *camera_bytes, *grey, *first_grey, *second_grey;
extern const float *tensor, *weights;
extern const struct cv_mat {
    int cols, rows;
    size_t step;
} mat;

extern VkCommandBuffer commands;
extern VkBuffer needles;
extern VkImageView view;
extern VkExtent2D size;

void decode_into(void *memory);
void use_boxes(const vks_box *first, uint32_t box_count);
