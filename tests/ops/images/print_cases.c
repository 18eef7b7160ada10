/* Writes each seeded case for test_opencv.py: a line of JSON, and then the input's bytes, the
 * mask's bytes, and the reference's values and bounds as doubles. */
#include "ops/images/cases.h"

#include <stdio.h>

static void print_image(const char *key, const vks_image *image, size_t bytes) {
    printf("\"%s\": [%d, %d, %u, %zu, %u, %zu], ", key, image->width, image->height,
           image->channels, type_size(image->type), image->row_stride, bytes);
}

static void print_case(const image_case *item) {
    reference result = reference_of(item);
    printf("{\"op\": \"%s\", ", op_names[item->op]);
    print_image("input", &item->input, bytes_of(&item->input));
    if (item->mask_pixels)
        print_image("mask", &item->mask, bytes_of(&item->mask));
    printf("\"blue_first\": %d, \"to_bytes\": %d, \"scale\": %.17g, \"delta\": %.17g, \"to\": %d, "
           "\"bins\": %u, \"range\": [%.17g, %.17g], \"tiles\": [%d, %d], \"clip_limit\": %.17g, "
           "\"count\": %zu}\n",
           item->blue_first, item->type == VKS_TYPE_U8, (double)item->scale, (double)item->delta,
           item->to, item->bins, (double)item->low, (double)item->high, item->tiles.width,
           item->tiles.height, item->clip_limit, result.count);
    (void)fwrite(item->pixels, 1, bytes_of(&item->input), stdout);
    if (item->mask_pixels)
        (void)fwrite(item->mask_pixels, 1, bytes_of(&item->mask), stdout);
    (void)fwrite(result.values, sizeof(double), result.count, stdout);
    (void)fwrite(result.bounds, sizeof(double), result.count, stdout);
    reference_free(&result);
}

int main(void) {
    for (int op = 0; op < OP_COUNT; op++) {
        for (uint32_t number = 0; number < case_count((image_op)op); number++) {
            image_case item = case_create((image_op)op, number);
            print_case(&item);
            case_free(&item);
        }
    }
    return fflush(stdout) != 0;
}
