#define _GNU_SOURCE
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "io/video/module.h"

#include "io/outputs.h"
#include "io/paths.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MODULE_FILE "vksight-video.so"
#define NO_VIDEO(error, format, ...)                                                               \
    CLI_ERROR(error, VKS_UNSUPPORTED, "not a picture, and video is not available: " format,        \
              __VA_ARGS__)

/* Only Linux has /proc, and not always. Elsewhere the dynamic linker knows the program's path. A
 * bare name is not looked up, since it would lead to the working folder. */
static bool find_program(char path[PATH_MAX]) {
    static const char in_program = 0;
    Dl_info program;
    return realpath("/proc/self/exe", path) ||
           (dladdr(&in_program, &program) && program.dli_fname && strchr(program.dli_fname, '/') &&
            realpath(program.dli_fname, path));
}

static bool find_module(char path[PATH_MAX]) {
    char folder[PATH_MAX];
    if (!find_program(folder))
        return false;
    folder[cli_base_name(folder) - folder] = '\0';
    static const char *const places[] = {MODULE_FILE, CLI_MODULE_FOLDER "/" MODULE_FILE};
    for (size_t i = 0; i < CLI_COUNT(places); i++)
        if (cli_join_path(path, folder, places[i]) && access(path, F_OK) == 0)
            return true;
    return false;
}

vks_status cli_load_video_module(const cli_video_module **module, vks_error *error) {
    /* Never unloaded: some of FFmpeg's libraries do not survive that. */
    static void *library;
    static const cli_video_module *started;
    if ((*module = started))
        return VKS_OK;
    if (!library) {
        char path[PATH_MAX];
        if (!find_module(path))
            return NO_VIDEO(error,
                            "%s is missing; install libavformat-dev, libavcodec-dev and "
                            "libswscale-dev, and build vksight again",
                            MODULE_FILE);
        library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        if (!library)
            return NO_VIDEO(error, "%s", dlerror());
    }
    const cli_video_module *(*start)(void) = NULL;
    *(void **)&start = dlsym(library, "vksight_video_start");
    const cli_video_module *found = start ? start() : NULL;
    if (!found || found->version != CLI_VIDEO_MODULE_VERSION)
        return NO_VIDEO(error, "%s belongs to another version of vksight", MODULE_FILE);
    found->watch_files(cli_protect_input);
    *module = started = found;
    return VKS_OK;
}
