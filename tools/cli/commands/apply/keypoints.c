#include "commands/apply/keypoints.h"

#include "draw/strokes.h"
#include "io/npy.h"

#include <math.h>
#include <vksight/orb.h>

void apply_write_keypoints_json(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    const vks_keypoint_list *list = results->data[0];
    const uint8_t *bytes = results->data[1] ? vks_descriptors(results->data[1]) : NULL;
    apply_begin_list(stream, list->found, list->truncated, "keypoints");
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        (void)fprintf(stream,
                      "%s{\"x\": %.9g, \"y\": %.9g, \"size\": %.9g, \"angle\": %.9g, "
                      "\"response\": %.9g, \"level\": %u",
                      i ? ", " : "", point->x, point->y, point->size, point->angle, point->response,
                      point->level);
        for (uint32_t at = 0; bytes && at < VKS_ORB_DESCRIPTOR_SIZE; at++)
            (void)fprintf(stream, "%s%02x", at ? "" : ", \"descriptor\": \"", *bytes++);
        (void)fputs(bytes ? "\"}" : "}", stream);
    }
    (void)fputc(']', stream);
}

/* A row holds the six fields, and then any descriptor's bytes. */
void apply_write_keypoints_npy(const void *state, const apply_results *results, FILE *stream) {
    (void)state;
    enum { FIELDS = 6 };
    const vks_keypoint_list *list = results->data[0];
    const uint8_t *bytes = results->data[1] ? vks_descriptors(results->data[1]) : NULL;
    const size_t columns = FIELDS + (bytes ? VKS_ORB_DESCRIPTOR_SIZE : 0);
    cli_write_npy_header(stream, "f4", (uint64_t[]){list->count, columns}, 2);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        float row[FIELDS + VKS_ORB_DESCRIPTOR_SIZE] = {
            point->x, point->y, point->size, point->angle, point->response, (float)point->level};
        for (size_t at = FIELDS; at < columns; at++)
            row[at] = *bytes++;
        (void)fwrite(row, sizeof *row, columns, stream);
    }
}

/* A ring in its level's colour, half the size of its patch to leave the picture visible. */
vks_status apply_draw_keypoints(const void *state, apply_results *results, vks_error *error) {
    (void)state;
    (void)error;
    const vks_keypoint_list *list = results->data[0];
    for (uint32_t i = list->count; i-- > 0;) {
        const vks_keypoint *point = vks_keypoints(list) + i;
        const double radius = fmax(point->size / 4, 3), angle = point->angle * M_PI / 180;
        const uint32_t colour = cli_distinct_colour(point->level);
        cli_draw_ring(results->backdrops, point->x, point->y, radius, colour);
        if (point->angle >= 0)
            cli_draw_segment(results->backdrops, point->x, point->y, point->x + radius * cos(angle),
                             point->y + radius * sin(angle), colour);
    }
    return VKS_OK;
}
