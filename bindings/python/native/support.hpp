// What the parts of the extension share: errors, settings, frames, the GIL and devices.
#pragma once

#include <memory>
#include <mutex>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <stdexcept>
#include <vksight/vksight.h>

namespace nb = nanobind;

// The library's error. It needs no GIL until it reaches Python.
struct Failure : std::runtime_error {
    explicit Failure(const vks_error &error) : runtime_error(error.message), status(error.status) {
    }
    vks_status status;
};

// Calls a function whose last parameter is the error.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    vks_error error;
    if (function(arguments..., &error) != VKS_OK)
        throw Failure(error);
}

// A message may quote a file's bytes, or be cut in the middle of a character.
nb::str decode(const char *text);

// Copies values from a dict into a description. None leaves a field at its default.
class Settings {
  public:
    explicit Settings(nb::dict given) : values(std::move(given)) {
    }

    template <class Field> bool read(const char *name, Field &field) const {
        const nb::object value = values.attr("get")(name);
        if (!value.is_none())
            convert(name, value, field);
        return !value.is_none();
    }

  private:
    static void convert(const char *name, nb::handle value, bool &field);
    static void convert(const char *name, nb::handle value, uint8_t &field);
    static void convert(const char *name, nb::handle value, int32_t &field);
    static void convert(const char *name, nb::handle value, uint32_t &field);
    static void convert(const char *name, nb::handle value, float &field);
    static void convert(const char *name, nb::handle value, double &field);
    static void convert(const char *name, nb::handle value, vks_size &field);
    static void convert(const char *name, nb::handle value, vks_rect &field);
    static void convert(const char *name, nb::handle value, vks_switch &field);
    static void convert(const char *name, nb::handle value, const char *&field);

    nb::dict values;
};

// Rows, columns and channels.
using Pixels = nb::ndarray<const uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
vks_frame frame_of(const Pixels &pixels, bool bgr);

// Releases the GIL for as long as it lives.
class OutsidePython {
  public:
    OutsidePython() {
        leave();
    }
    OutsidePython(const OutsidePython &) = delete;
    ~OutsidePython() {
        enter();
    }
    void leave();
    void enter();

  private:
    PyThreadState *state = nullptr;
};

// For a daemon thread that Python ends at exit, by unwinding it. That would abort the process.
[[noreturn]] void park_thread();

void watch_forks_and_exit();

// A runner, and the lock for all that is made on it.
class Device {
  public:
    explicit Device(const std::optional<std::string> &name);
    Device(const Device &) = delete;
    ~Device();

    // Runs `work` with the lock and without the GIL. A thread that has the lock never waits for
    // the GIL, so the two cannot deadlock.
    template <class Work> auto use(Work work) {
        refuse_after_fork();
        const OutsidePython outside;
        const std::lock_guard<std::mutex> lock(mutex);
        return work();
    }

    // A forked child lacks the driver's threads, so it abandons what it inherited.
    template <class Handle> void destroy(Handle *handle, void (*destroyer)(Handle *)) {
        if (!was_forked())
            use([&] { destroyer(handle); });
    }

    static void refuse_after_fork();

    vks_runner *runner = nullptr;

  private:
    static bool was_forked();

    std::mutex mutex;
};

using Model = std::shared_ptr<const vks_model>;
Model own_model(vks_model *model);

// Python's handle on a model.
struct ModelHandle {
    Model model;
};

// A detector's description, and the models that it points to.
struct Search {
    vks_detector_desc on(vks_runner *runner) const;

    Model models[VKS_HOG_MAX_MODELS];
    vks_hog_desc hog;
    vks_detector_desc detector;
};

void bind_models(nb::module_ &module);
void bind_tasks(nb::module_ &module);
void bind_learning(nb::module_ &module);
