#include "model/foreign.h"

#include <string.h>

vks_status vks_check_kernel(vks_token kernel, vks_error *error) {
    if (kernel.length >= 2 && (kernel.text[0] == '"' || kernel.text[0] == '\''))
        kernel = (vks_token){kernel.text + 1, kernel.length - 2, kernel.line};
    if (vks_token_is(kernel, "LINEAR") || vks_token_is(kernel, "linear"))
        return VKS_OK;
    return VKS_BAD_LINE(error, kernel.line,
                        "the kernel is %.*s; only a linear one makes a HOG detector",
                        VKS_SHOW(kernel));
}

static vks_status check_libsvm(vks_scanner scanner, vks_error *error) {
    if (!vks_skip_past(&scanner, "kernel_type"))
        return VKS_FAIL(error, VKS_BAD_FILE, "this LIBSVM model lacks the key kernel_type");
    return vks_check_kernel(vks_take_word(&scanner), error);
}

/* The line after the version has the kernel's number. */
static vks_status check_svmlight(vks_scanner scanner, vks_error *error) {
    static const char *const names[] = {"linear", "polynomial", "rbf", "sigmoid", "user-defined"};
    (void)vks_take_word(&scanner);
    (void)vks_take_until(&scanner, "");
    vks_token kernel = vks_take_word(&scanner);
    if (kernel.length != 1 || kernel.text[0] < '0' || kernel.text[0] > '4')
        return VKS_BAD_LINE(error, kernel.line, "SVMlight's kernel type is '%.*s', not 0 to 4",
                            VKS_SHOW(kernel));
    kernel.text = names[kernel.text[0] - '0'];
    kernel.length = strlen(kernel.text);
    return vks_check_kernel(kernel, error);
}

/* From protocol 2 on, a pickle begins with that number. Before, it begins with its first object. */
static bool is_pickle(vks_scanner scanner) {
    const char protocol = vks_peek(&scanner, 1);
    return (vks_looks_at(&scanner, "\x80") && protocol >= 2 && protocol <= 5) ||
           vks_looks_at(&scanner, "ccopy_reg\n") || vks_looks_at(&scanner, "cnumpy.") ||
           vks_looks_at(&scanner, "(dp") || vks_looks_at(&scanner, "(lp");
}

vks_status vks_refuse_foreign(const char *bytes, size_t size, vks_file_kind kind,
                              vks_error *error) {
    const vks_scanner scanner = vks_scan(bytes, size);
    if (is_pickle(scanner))
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "this is a Python pickle; in Python, save a linear model's weights with "
                        "numpy.savetxt(name, numpy.append(model.coef_, model.intercept_)), and run "
                        "`vksight convert` on that");
    if (kind == VKS_FILE_LIBSVM)
        return check_libsvm(scanner, error);
    return kind == VKS_FILE_SVMLIGHT ? check_svmlight(scanner, error) : VKS_OK;
}
