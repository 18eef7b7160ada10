/* Every pixel that the overlay draws, against outlines that are drawn on the host. */
#include "watcher/canvas.h"

#include <stdlib.h>

/* The area shows the photograph at twice its size. */
enum { LEFT = 11, TOP = 7, ZOOM = 2, MOST_BOXES = 64 };

typedef struct scene {
    canvas target;
    vks_overlay *overlay;
    stream frames;
    vks_box_list *plain;
} scene;

static scene create_scene(bool dynamic, uint32_t parts, float line_width, const float colour[4]) {
    vks_hog_desc search;
    vks_watcher_desc desc = stream_desc(&search);
    desc.part_count = parts;
    desc.slot_count = 2;
    vks_overlay_desc lines;
    scene made = {.target = canvas_create(dynamic, &lines),
                  .frames = stream_create(host.context, &desc),
                  .plain = host_result(&search, host.photo.pixels)};
    lines.line_width = line_width;
    memcpy(lines.colour, colour, sizeof lines.colour);
    ASSERT_OK(vks_overlay_create(made.frames.watcher, &lines, &made.overlay, &test_error));
    return made;
}

static void destroy_scene(scene *made) {
    stream_begin(&made->frames, 0);
    stream_begin(&made->frames, 1);
    vks_overlay_destroy(made->overlay);
    stream_destroy(&made->frames);
    canvas_destroy(&made->target);
    free(made->plain);
}

static void draw(scene *made, uint32_t frame, const shot *view, vks_overlay_content content) {
    const VkRect2D area = {{LEFT, TOP},
                           {ZOOM * (uint32_t)host.photo.width, ZOOM * (uint32_t)host.photo.height}};
    VkCommandBuffer commands = stream_record(&made->frames, frame % 2, view, frame / 60.0);
    canvas_begin(&made->target, commands);
    ASSERT_OK(vks_overlay_draw(made->overlay, commands, content, area, &test_error));
    canvas_end(&made->target, commands);
    stream_submit(&made->frames, frame % 2);
}

static bool is_inside(vks_box box, int32_t x, int32_t y, int32_t inset) {
    x -= LEFT + ZOOM * box.x;
    y -= TOP + ZOOM * box.y;
    return x >= inset && y >= inset && x < ZOOM * box.width - inset &&
           y < ZOOM * box.height - inset;
}

/* Waits for the frame. Each box must have one colour, which `colours` gets, and all else be 0. */
static void assert_outlines(scene *made, uint32_t frame, const vks_box *boxes, uint32_t count,
                            int32_t line_width, uint32_t colours[MOST_BOXES]) {
    stream_begin(&made->frames, frame % 2);
    assert_true(count <= MOST_BOXES);
    memset(colours, 0, MOST_BOXES * sizeof *colours);
    const uint32_t *pixels = made->target.pixels.bytes;
    for (int32_t i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        const int32_t x = i % CANVAS_WIDTH, y = i / CANVAS_WIDTH;
        uint32_t top = count;
        while (top > 0 && !(is_inside(boxes[top - 1], x, y, 0) &&
                            !is_inside(boxes[top - 1], x, y, line_width)))
            top--;
        if (top && !colours[top - 1])
            colours[top - 1] = pixels[i];
        if (top ? !pixels[i] || pixels[i] != colours[top - 1] : pixels[i] != 0)
            FAIL("pixel (%d, %d) is %08x, on the outline of box %d", x, y, pixels[i], (int)top - 1);
    }
}

static void check_boxes(bool dynamic) {
    scene made = create_scene(dynamic, 1, 3, (float[]){1, 0.2f, 0, 1});
    const shot photo = shot_of_whole_photo(3);
    uint32_t colours[MOST_BOXES];
    draw(&made, 0, &photo, VKS_OVERLAY_BOXES);
    assert_outlines(&made, 0, vks_boxes(made.plain), made.plain->count, 3, colours);
    assert_int_equal(colours[0], 0xFF0033FF);
    destroy_scene(&made);
    picture_destroy(&photo.picture);
}

static void boxes_are_drawn_in_their_own_frame_in_a_render_pass(void **state) {
    (void)state;
    check_boxes(false);
}

static void and_in_dynamic_rendering_with_samples_and_depth(void **state) {
    (void)state;
    check_boxes(true);
}

/* The photograph lies in the bottom right quarter, which is the region. */
static void boxes_stay_until_the_next_search_ends(void **state) {
    (void)state;
    scene made = create_scene(false, 3, 0, (float[4]){0});
    const int32_t width = host.photo.width, height = host.photo.height;
    const shot photo = shot_of_whole_photo(1),
               larger = shot_of_photo(1, (vks_rect){width, height, 2 * width, 2 * height});
    uint32_t colours[MOST_BOXES];
    draw(&made, 0, &photo, VKS_OVERLAY_BOXES);
    assert_outlines(&made, 0, NULL, 0, 2, colours);
    ASSERT_OK(vks_watcher_set_region(made.frames.watcher, (vks_rect){width, height, width, height},
                                     &test_error));
    spy.created = 0;
    spy.watch_heap = true;
    for (uint32_t frame = 1; frame < 5; frame++)
        draw(&made, frame, &larger, VKS_OVERLAY_BOXES);
    assert_int_equal(spy.created, 0);
    assert_outlines(&made, 4, vks_boxes(made.plain), made.plain->count, 2, colours);

    draw(&made, 5, &larger, VKS_OVERLAY_BOXES);
    stream_begin(&made.frames, 1);
    const vks_box best = vks_boxes(made.plain)[0];
    const uint32_t(*pixels)[CANVAS_WIDTH] =
        (const uint32_t(*)[CANVAS_WIDTH])made.target.pixels.bytes;
    assert_int_equal(pixels[TOP + height + best.y][LEFT + width + best.x], colours[0]);
    assert_int_equal(pixels[TOP + ZOOM * best.y][LEFT + ZOOM * best.x], 0);
    destroy_scene(&made);
    picture_destroy(&photo.picture);
    picture_destroy(&larger.picture);
}

static void each_track_has_its_own_hue(void **state) {
    (void)state;
    scene made = create_scene(false, 1, 0, (float[4]){0});
    const shot photo = shot_of_whole_photo(1);
    uint32_t colours[MOST_BOXES];
    draw(&made, 0, &photo, VKS_OVERLAY_TRACKS);
    assert_outlines(&made, 0, NULL, 0, 2, colours);
    for (uint32_t frame = 1; frame <= 8; frame++)
        draw(&made, frame, &photo, VKS_OVERLAY_TRACKS);
    const vks_tracking *tracking = made.frames.tracking;
    vks_box boxes[MOST_BOXES];
    assert_in_range(tracking->count, 2, MOST_BOXES);
    for (uint32_t i = 0; i < tracking->count; i++)
        boxes[i] = tracking->tracks[i].box;
    assert_outlines(&made, 8, boxes, tracking->count, 2, colours);
    assert_int_not_equal(colours[0], colours[1]);
    destroy_scene(&made);
    picture_destroy(&photo.picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(boxes_are_drawn_in_their_own_frame_in_a_render_pass),
        HOST_TEST(and_in_dynamic_rendering_with_samples_and_depth),
        HOST_TEST(boxes_stay_until_the_next_search_ends), HOST_TEST(each_track_has_its_own_hue)};
    host_open_for_drawing();
    return RUN_HOST_TESTS(tests);
}
