/* A watcher with frames in flight. It adds no barrier, and waits only for a slot's own fence. */
#ifndef TESTS_WATCHER_STREAM_H
#define TESTS_WATCHER_STREAM_H

#include "gpu/picture.h"

#include <vksight/overlay.h>

enum { STREAM_SLOTS = 3 };

/* A grey picture in a view. */
typedef struct shot {
    vks_frame frame;
    host_picture picture;
} shot;

shot shot_create(const test_image *image);

/* The photograph, with each pixel `zoom` times as wide and high, at `at` in a black picture. */
shot shot_of_photo(int32_t zoom, vks_rect at);
shot shot_of_whole_photo(int32_t zoom);

typedef struct stream {
    vks_watcher *watcher;
    const vks_tracking *tracking;
    uint32_t family;
    host_commands commands[STREAM_SLOTS];
    VkFence fences[STREAM_SLOTS]; /* Null unless the slot is in flight. */
} stream;

/* At the photograph's size. `search` gets a quick one that finds several boxes. */
vks_watcher_desc stream_desc(vks_hog_desc *search);

stream stream_create(vks_context *context, const vks_watcher_desc *desc);
VkCommandBuffer stream_begin(stream *frames, uint32_t slot);
void stream_submit(stream *frames, uint32_t slot);

/* stream_begin and vks_watcher_record. stream_run also submits. */
VkCommandBuffer stream_record(stream *frames, uint32_t slot, const shot *view, double seconds);
void stream_run(stream *frames, uint32_t slot, const shot *view, double seconds);

void stream_destroy(stream *frames);

/* The boxes must be those of a plan on the photograph, `zoom` times as large and moved by (x, y).
 */
void assert_boxes(const vks_detections *found, const vks_box_list *plain, int32_t zoom, int32_t x,
                  int32_t y);

#endif
