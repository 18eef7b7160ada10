// Devices, and what keeps them safe from Python's threads, forks and exit.
#include "support.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#ifndef _WIN32
#include <pthread.h>
#endif

namespace {

std::atomic<bool> driver_loaded, driver_inherited;
std::atomic<int> threads_outside;

// In a forked child, a driver's exit handlers may wait for threads that only the parent has.
void skip_exit_handlers() {
#ifdef __GLIBC__
    const auto exit_now = [](int status, void *) {
        std::fflush(nullptr);
        std::_Exit(status);
    };
    on_exit(exit_now, nullptr);
#endif
}

// The driver's exit handlers would pull its memory from under a daemon thread's call.
void await_threads_outside() {
    while (threads_outside > 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

} // namespace

void watch_forks_and_exit() {
#ifndef _WIN32
    pthread_atfork(nullptr, nullptr, [] { driver_inherited = driver_loaded.load(); });
#endif
    Py_AtExit([] { driver_inherited ? skip_exit_handlers() : await_threads_outside(); });
}

void park_thread() {
    for (;;)
        std::this_thread::sleep_for(std::chrono::hours(1));
}

void OutsidePython::leave() {
    threads_outside++;
    state = PyEval_SaveThread();
}

void OutsidePython::enter() {
    threads_outside--;
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        park_thread();
    }
}

Device::Device(const std::optional<std::string> &name) {
    driver_loaded = true;
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.device = name ? name->c_str() : nullptr;
    use([&] { call(vks_runner_create, &desc, &runner); });
}

Device::~Device() {
    destroy(runner, vks_runner_destroy);
}

bool Device::was_forked() {
    return driver_inherited;
}

void Device::refuse_after_fork() {
    if (was_forked())
        throw std::runtime_error(
            "this process was forked after vksight had opened a device, and Vulkan drivers do not "
            "survive a fork; use multiprocessing's \"spawn\" method, or fork first");
}
