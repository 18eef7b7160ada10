// vksight._native: the library's calls, for the package's Python code. _native.pyi has its types.
#include "support.hpp"

namespace {

PyObject *exception_for(vks_status status, PyObject *device_error) {
    switch (status) {
    case VKS_INVALID_ARGUMENT:
    case VKS_UNSUPPORTED:
    case VKS_BAD_FILE:
        return PyExc_ValueError;
    case VKS_OUT_OF_MEMORY:
        return PyExc_MemoryError;
    default:
        return device_error;
    }
}

void translate(const std::exception_ptr &thrown, void *device_error) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Failure &failure) {
        PyErr_SetObject(exception_for(failure.status, static_cast<PyObject *>(device_error)),
                        decode(failure.what()).ptr());
    }
}

} // namespace

NB_MODULE(_native, module) {
    // An object that a daemon thread holds at exit is no leak.
    nb::set_leak_warnings(false);
    watch_forks_and_exit();

    PyObject *device_error = PyErr_NewExceptionWithDoc(
        "vksight.DeviceError", "There is no Vulkan loader, driver or such device, or it failed.",
        PyExc_RuntimeError, nullptr);
    if (!device_error)
        throw nb::python_error();
    module.attr("DeviceError") = nb::handle(device_error);
    nb::register_exception_translator(translate, device_error);

    module.attr("VERSION") = vks_version();
    module.attr("MAX_SIDE") = VKS_FRAME_MAX_SIDE;
    module.attr("MAX_HITS") = VKS_HOG_MAX_HITS;
    module.attr("MAX_FILE_BYTES") = VKS_MODEL_MAX_FILE_BYTES;
    bind_models(module);
    bind_tasks(module);
    bind_learning(module);
}
