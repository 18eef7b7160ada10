/* Making and passing on a vks_error, for the parts of the command that leave reporting to their
 * caller. */
#ifndef CLI_SUPPORT_ERROR_H
#define CLI_SUPPORT_ERROR_H

#include <vksight/base.h>

#define CLI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller if `call` gives any status but VKS_OK. */
#define CLI_CHECK(call)                                                                            \
    do {                                                                                           \
        const vks_status checked_ = (call);                                                        \
        if (checked_ != VKS_OK)                                                                    \
            return checked_;                                                                       \
    } while (0)

void cli_set_error(vks_error *error, vks_status status, const char *format, ...) CLI_PRINTF(3);

/* Fills `error`, if there is one, and evaluates to `status` in a way that analysers can see. */
#define CLI_ERROR(error, status, ...)                                                              \
    (cli_set_error(error, status, __VA_ARGS__), (vks_status)(status))
#define CLI_INVALID(error, ...) CLI_ERROR(error, VKS_INVALID_ARGUMENT, __VA_ARGS__)

#endif
