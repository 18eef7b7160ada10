#define _DEFAULT_SOURCE
#include "structs.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { JUNK = 0xa5, GUARD_SIZE = 256, MAX_BLOCKS = 64, FLOATS_SHOWN = 12 };

typedef struct guarded_block {
    const struct_layout *layout;
    uint8_t *bytes, *mapping;
    size_t size, guard_size, mapped_size;
} guarded_block;

static guarded_block blocks[MAX_BLOCKS];
static size_t block_count;
static vks_error *error;

void stop(const char *file, int line, const char *reason) {
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, reason);
    exit(EXIT_FAILURE);
}

static const struct_layout *find_layout(const char *type) {
    for (const struct_layout *layout = struct_layouts; layout->name; layout++)
        if (strcmp(layout->name, type) == 0)
            return layout;
    stop(__FILE__, __LINE__, type);
}

void *guard(const char *type, size_t size) {
    REQUIRE(block_count < MAX_BLOCKS);
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t guard_size = getenv("VKSIGHT_TEST_FENCED") ? 0 : GUARD_SIZE;
    const size_t usable = (size + guard_size + page - 1) / page * page;
    uint8_t *mapping =
        mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED && mprotect(mapping + usable, page, PROT_NONE) == 0);
    memset(mapping, JUNK, usable);
    blocks[block_count] = (guarded_block){.layout = type ? find_layout(type) : NULL,
                                          .bytes = mapping + usable - guard_size - size,
                                          .mapping = mapping,
                                          .size = size,
                                          .guard_size = guard_size,
                                          .mapped_size = usable + page};
    return blocks[block_count++].bytes;
}

static void check_guards(const char *file, int line) {
    for (const guarded_block *block = blocks; block < blocks + block_count; block++)
        for (size_t i = 0; i < block->guard_size; i++)
            if (block->bytes[block->size + i] != JUNK) {
                (void)fprintf(stderr, "Byte %zu behind a %s has changed.\n", i,
                              block->layout ? block->layout->name : "buffer");
                stop(file, line, "the library wrote to memory that is not its own");
            }
}

void release(void *block) {
    check_guards(__FILE__, __LINE__);
    size_t i = 0;
    while (i < block_count && blocks[i].bytes != block)
        i++;
    /* The addresses stay taken, so that a stale pointer cannot find another block there. */
    REQUIRE(i < block_count && mprotect(blocks[i].mapping, blocks[i].mapped_size, PROT_NONE) == 0);
    blocks[i] = blocks[--block_count];
}

void release_all(void) {
    while (block_count)
        release(blocks[0].bytes);
    error = NULL;
}

vks_error *guarded_error(void) {
    if (!error)
        error = GUARDED(vks_error);
    return error;
}

void fill_padding(void) {
    for (const guarded_block *block = blocks; block < blocks + block_count; block++) {
        if (!block->layout)
            continue;
        size_t end = 0;
        for (const struct_field *field = block->layout->fields; field->name; field++) {
            if (field->offset > end)
                memset(block->bytes + end, JUNK, field->offset - end);
            end = field->offset + field->size;
        }
        memset(block->bytes + end, JUNK, block->size - end);
    }
}

void check_call(const char *file, int line, vks_status actual, vks_status expected) {
    check_guards(file, line);
    if (actual != VKS_OK)
        REQUIRE(error && error->status == actual &&
                memchr(error->message, 0, sizeof error->message));
    if (actual != expected)
        stop(file, line, actual == VKS_OK ? "the call was not refused" : error->message);
}

static void show_number(const struct_field *field, const uint8_t *bytes, const char *mark) {
    const size_t size = field->size / field->count;
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        int32_t i32;
        float f32;
        double f64;
    } value = {.u64 = 0};
    memcpy(&value, bytes, size);
    if (field->kind == FIELD_POINTER)
        printf("%s", value.u64 ? "set" : "NULL");
    else if (field->kind == FIELD_REAL && size == sizeof(float))
        printf("%s%.9g", mark, (double)value.f32);
    else if (field->kind == FIELD_REAL)
        printf("%s%.17g", mark, value.f64);
    else if (field->kind == FIELD_SIGNED && size == sizeof(int32_t))
        printf("%" PRId32, value.i32);
    else
        printf("%" PRIu64, size == 1   ? value.u8
                           : size == 2 ? value.u16
                           : size == 4 ? value.u32
                                       : value.u64);
}

static void show_text(const uint8_t *bytes) {
    const char *text = NULL;
    memcpy(&text, bytes, sizeof text);
    if (text)
        printf("\"%s\"", text);
    else
        printf("NULL");
}

static bool holds_own_size(const struct_layout *layout, const struct_field *field,
                           const uint8_t *bytes) {
    return strstr(field->name, "struct_size") && memcmp(bytes, &layout->size, sizeof(size_t)) == 0;
}

void show(const char *type, const void *value, const char *mark) {
    REQUIRE(value);
    const struct_layout *layout = find_layout(type);
    printf("%s:", type);
    for (const struct_field *field = layout->fields; field->name; field++) {
        const uint8_t *bytes = (const uint8_t *)value + field->offset;
        if (field->kind == FIELD_RESERVED || field->kind == FIELD_OTHER)
            continue;
        printf(" %s=", field->name);
        if (field->kind == FIELD_TEXT)
            show_text(bytes);
        else if (holds_own_size(layout, field, bytes))
            printf("sizeof");
        else
            for (size_t i = 0; i < field->count; i++) {
                printf("%s", i ? "," : "");
                show_number(field, bytes + i * (field->size / field->count), mark);
            }
    }
    printf("\n");
}

/* The hash is FNV-1a. */
void show_hash(const void *bytes, size_t row_size, size_t row_stride, size_t rows) {
    uint32_t hash = 2166136261u;
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < row_size; x++)
            hash = (hash ^ ((const uint8_t *)bytes)[y * row_stride + x]) * 16777619u;
    printf("%zu bytes with the hash %" PRIu32 "\n", row_size * rows, hash);
}

void show_floats(const float *values, size_t count) {
    double magnitude = 0;
    for (size_t i = 0; i < count; i++)
        magnitude += fabs((double)values[i]);
    printf("%zu floats of mean magnitude ~%.9g:", count, magnitude / (double)count);
    const size_t shown = count < FLOATS_SHOWN ? count : FLOATS_SHOWN;
    for (size_t i = 0; i < shown; i++)
        printf(" ~%.9g", (double)values[(2 * i + 1) * count / (2 * shown)]);
    printf("\n");
}
