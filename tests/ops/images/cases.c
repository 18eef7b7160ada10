#include "ops/images/cases.h"

#include "support/check.h"
#include "support/image.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

const char *const op_names[OP_COUNT] = {"grey",     "convert", "transpose", "integral",
                                        "sum",      "mean",    "minmax",    "histogram",
                                        "equalize", "clahe",   "pyrdown",   "pyrup"};

/* Every form of input meets each of these, and then random sizes. The last ones span several
 * workgroups along each axis. */
static const vks_size sizes[] = {{1, 1},  {2, 2},  {1, 37},   {35, 1},   {3, 5},    {16, 16},
                                 {17, 4}, {18, 3}, {128, 48}, {8256, 3}, {5, 1100}, {143, 133}};
enum { RANDOM_SIZES = 3 };

typedef enum content { NOISE, PHOTOGRAPH, FEW_VALUES, FLAT, CONTENT_COUNT } content;

static bool takes_only_grey_bytes(image_op op) {
    return op == OP_EQUALIZE || op == OP_CLAHE;
}

/* Two types with four numbers of channels. Those with fewer forms get each more than once. */
static uint32_t form_count(image_op op) {
    return takes_only_grey_bytes(op) || op == OP_INTEGRAL || op == OP_MEAN ? 4 : 8;
}

uint32_t case_count(image_op op) {
    const int usual = (int)(form_count(op) * (COUNT_OF(sizes) + RANDOM_SIZES));
    return (uint32_t)environment_number("VKSIGHT_TEST_CASES", usual);
}

size_t type_size(vks_type type) {
    if (type == VKS_TYPE_U8)
        return 1;
    return type == VKS_TYPE_U64 ? 8 : 4;
}

static size_t pixel_size(const vks_image *image) {
    return image->channels * type_size(image->type);
}

size_t bytes_of(const vks_image *image) {
    return (size_t)(image->height - 1) * image->row_stride +
           (size_t)image->width * pixel_size(image);
}

static size_t offset_of(const vks_image *image, int32_t x, int32_t y, uint32_t channel) {
    return (size_t)y * image->row_stride + (size_t)x * pixel_size(image) +
           channel * type_size(image->type);
}

double element_at(const vks_image *image, const void *data, int32_t x, int32_t y,
                  uint32_t channel) {
    const void *at = (const uint8_t *)data + offset_of(image, x, y, channel);
    if (image->type == VKS_TYPE_U8)
        return *(const uint8_t *)at;
    if (image->type == VKS_TYPE_F32)
        return (double)*(const float *)at;
    return image->type == VKS_TYPE_U32 ? *(const uint32_t *)at : (double)*(const uint64_t *)at;
}

/* No gap, an odd one, or rows that start on 16 bytes. */
static uint8_t *create_noise(vks_image *image, test_random *random) {
    const uint32_t row = (uint32_t)((size_t)image->width * pixel_size(image));
    const uint32_t gap = (uint32_t)random_between(random, 0, 3) * 2 + 1;
    const uint32_t strides[] = {row, row + gap * (uint32_t)type_size(image->type),
                                (row + 15) / 16 * 16};
    image->row_stride = strides[random_between(random, 0, 2)];
    uint8_t *bytes = allocate(bytes_of(image), 1);
    random_fill(random, bytes, bytes_of(image));
    return bytes;
}

static float pick_value(content kind, const test_image *photograph, const int32_t place[3],
                        bool fractions, test_random *random) {
    if (kind == PHOTOGRAPH)
        return image_at(photograph, place[0] % photograph->width,
                        place[1] % photograph->height)[place[2] % 3];
    if (kind == NOISE)
        return fractions ? 300 * random_signed(random) : (float)random_between(random, 0, 255);
    return kind == FLAT ? 255 : 85 * (float)random_between(random, 0, 3);
}

static void paint(image_case *item, test_random *random) {
    static test_image photograph;
    if (!photograph.pixels)
        photograph = image_load(COLOUR_PHOTO);
    const int32_t drawn = random_between(random, 0, 2 * CONTENT_COUNT - 2);
    const content kind = (content)(drawn % CONTENT_COUNT);
    const bool floats = item->input.type == VKS_TYPE_F32;
    item->pixels = create_noise(&item->input, random);
    for (int32_t y = 0; y < item->input.height; y++) {
        for (int32_t x = 0; x < item->input.width; x++) {
            for (uint32_t c = 0; c < item->input.channels; c++) {
                const float value =
                    pick_value(kind, &photograph, (int32_t[]){x, y, (int32_t)c}, floats, random);
                uint8_t *at = item->pixels + offset_of(&item->input, x, y, c);
                if (floats)
                    memcpy(at, &value, sizeof value);
                else
                    *at = (uint8_t)value;
            }
        }
    }
}

/* From full to so sparse that rows and columns are left empty. */
static void add_mask(image_case *item, test_random *random) {
    const int32_t one_in = 1 << 2 * random_between(random, 0, 3);
    item->mask = (vks_image){item->input.width, item->input.height, VKS_TYPE_U8, 1, 0};
    item->mask_pixels = create_noise(&item->mask, random);
    for (int32_t y = 0; y < item->mask.height; y++)
        for (int32_t x = 0; x < item->mask.width; x++)
            if (random_between(random, 1, one_in) != 1)
                item->mask_pixels[offset_of(&item->mask, x, y, 0)] = 0;
}

static void choose_parameters(image_case *item, test_random *random) {
    static const struct {
        uint32_t bins;
        float low, high;
    } ranges[] = {{256, 0, 256},        {1, 0, 255},       {10, 0, 255}, {30, 0, 180},
                  {77, -20.3F, 199.9F}, {1024, -300, 300}, {49, 0, 245}, {256, 0, 256}};
    static const double clip_limits[] = {40, 2, 0, 0.01, 3.7};
    const int32_t range = random_between(random, 0, COUNT_OF(ranges) - 1);
    item->bins = ranges[range].bins;
    item->low = ranges[range].low;
    item->high = ranges[range].high;
    item->blue_first = random_bits(random) % 2;
    item->wide = item->input.type == VKS_TYPE_U8 && random_bits(random) % 2;
    item->type = random_bits(random) % 2 ? VKS_TYPE_U8 : VKS_TYPE_F32;
    /* Exact products, with ties. */
    item->scale = 0.5F * (float)(1 << random_between(random, 0, 2));
    item->delta = 10 * (float)random_between(random, -1, 1);
    item->to = (vks_reduce_to)random_between(random, 0, 2);
    item->tiles.width = random_between(random, 1, 9);
    item->tiles.height = random_between(random, 1, 9);
    if (random_bits(random) % 2)
        item->tiles = (vks_size){8, 8};
    item->clip_limit = clip_limits[random_between(random, 0, COUNT_OF(clip_limits) - 1)];
}

static vks_image choose_shape(image_op op, uint32_t number, test_random *random) {
    vks_image shape = {.type = number % 2 ? VKS_TYPE_F32 : VKS_TYPE_U8,
                       .channels = 1 + number % 8 / 2};
    shape.width = random_between(random, 1, 150);
    shape.height = random_between(random, 1, 70);
    if (number / form_count(op) < COUNT_OF(sizes)) {
        const vks_size size = sizes[COUNT_OF(sizes) - 1 - number / form_count(op)];
        shape.width = size.width;
        shape.height = size.height;
    }
    if (takes_only_grey_bytes(op))
        shape.type = VKS_TYPE_U8;
    if (takes_only_grey_bytes(op) || op == OP_INTEGRAL)
        shape.channels = 1;
    if (op == OP_GREY && shape.channels == 2)
        shape.channels = 3;
    return shape;
}

image_case case_create(image_op op, uint32_t number) {
    test_random random = {(uint64_t)op << 32 | number};
    image_case item = {.op = op, .input = choose_shape(op, number, &random)};
    choose_parameters(&item, &random);
    paint(&item, &random);
    if (op >= OP_SUM && op <= OP_HISTOGRAM && random_between(&random, 0, 2) == 0)
        add_mask(&item, &random);
    return item;
}

void case_free(image_case *item) {
    free(item->pixels);
    free(item->mask_pixels);
}
