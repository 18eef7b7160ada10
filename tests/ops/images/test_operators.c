/* The seeded cases, on the device. */
#include "ops/images/device.h"

static void seeded_cases(void **state) {
    const image_op op = *(const image_op *)*state;
    for (uint32_t number = 0; number < case_count(op); number++) {
        image_case item = case_create(op, number);
        check_case(&item);
        case_free(&item);
    }
}

int main(void) {
    image_op ops[OP_COUNT];
    struct CMUnitTest tests[OP_COUNT];
    for (int op = 0; op < OP_COUNT; op++) {
        ops[op] = (image_op)op;
        tests[op] =
            (struct CMUnitTest){op_names[op], seeded_cases, NULL, gpu_test_teardown, &ops[op]};
    }
    return RUN_GPU_TESTS(tests);
}
