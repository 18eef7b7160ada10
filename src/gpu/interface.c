#include "gpu/interface.h"

#include <string.h>

vks_push vks_pack_push(const void *fields, size_t size) {
    vks_push push = {0};
    memcpy(&push, fields, size);
    return push;
}

vks_constants vks_pack_constants(const void *fields, size_t size) {
    vks_constants constants = {0};
    memcpy(&constants, fields, size);
    return constants;
}
