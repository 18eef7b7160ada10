/* Hands structs to the library as an old program may: with junk in their padding, and with memory
 * behind them that is not the library's. Prints them too, for comparison with a release's results.
 *
 * Guard bytes follow each block. With VKSIGHT_TEST_FENCED set, an inaccessible page follows
 * instead, so that even a read past the end stops the program. */
#ifndef TESTS_COMPAT_STRUCTS_H
#define TESTS_COMPAT_STRUCTS_H

#include <vksight/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum field_kind {
    FIELD_SIGNED,
    FIELD_UNSIGNED,
    FIELD_REAL,
    FIELD_TEXT,
    FIELD_POINTER,
    FIELD_RESERVED,
    FIELD_OTHER
} field_kind;

typedef struct struct_field {
    const char *name;
    size_t offset, size, count;
    field_kind kind;
} struct_field;

#define FIELD(type, name, kind, count)                                                             \
    { #name, offsetof(type, name), sizeof(((type *)0)->name), count, kind }

typedef struct struct_layout {
    const char *name;
    size_t size;
    const struct_field *fields;
} struct_layout;

/* write_fields.py makes this from a release's headers. Both lists end with a NULL name. */
extern const struct_layout struct_layouts[];

/* A block that starts as junk. Plain bytes have no `type`, and so no padding. */
void *guard(const char *type, size_t size);
#define GUARDED(type) ((type *)guard(#type, sizeof(type)))
#define GUARDED_BYTES(size) guard(NULL, size)

/* Both check the guard bytes. A library that kept a pointer to a released block will crash. */
void release(void *block);
void release_all(void);

/* The error to pass to the calls inside EXPECT and CALL. */
vks_error *guarded_error(void);

/* Fills the padding of every guarded struct with junk, makes the call, and checks the guards. */
#define EXPECT(status, call) (fill_padding(), check_call(__FILE__, __LINE__, (call), status))
#define CALL(call) EXPECT(VKS_OK, call)
#define REQUIRE(condition) ((condition) ? (void)0 : stop(__FILE__, __LINE__, #condition))

void fill_padding(void);
void check_call(const char *file, int line, vks_status actual, vks_status expected);
_Noreturn void stop(const char *file, int line, const char *reason);

/* Print a line with every field but the reserved ones. A real number of a result gets a ~ in
 * front, which allows it to differ by rounding. */
#define SHOW(type, pointer) show(#type, (const type *){pointer}, "")
#define SHOW_RESULT(type, pointer) show(#type, (const type *){pointer}, "~")
void show(const char *type, const void *value, const char *mark);

/* Print a hash of bytes, and some of an array's floats with their mean magnitude. */
void show_hash(const void *bytes, size_t row_size, size_t row_stride, size_t rows);
void show_floats(const float *values, size_t count);

#endif
