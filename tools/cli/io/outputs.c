#include "io/outputs.h"

#include "io/paths.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler reads these two, on any thread, so an entry is whole before it shows. */
static struct {
    _Atomic(const vks_output *) output;
    char temporary[PATH_MAX];
} unfinished[2];

typedef struct waiting_file {
    struct waiting_file *next;
    char *target;
    char temporary[];
} waiting_file;

static _Atomic(waiting_file *) waiting;

static bool expects_inputs;
static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;
static cli_file_set inputs;
static cli_exit inputs_status; /* After a failure, any file may be an input. */

/* A signal that comes while a temporary file is being made waits until that can be removed. */
enum { IDLE = 0, OPENING = -1 };
static atomic_int state; /* One of those, or the signal's number. */

static void end_by(int number) {
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++)
        if (unfinished[i].output)
            (void)unlink(unfinished[i].temporary);
    for (const waiting_file *file = waiting; file; file = file->next)
        (void)unlink(file->temporary);
    (void)raise(number);
}

static void on_signal(int number) {
    if (atomic_exchange(&state, number) != OPENING)
        end_by(number);
}

static void catch_signal(int number) {
    const struct sigaction once = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        (void)sigaction(number, &once, NULL);
}

static vks_status open_watched(vks_output *output, const char *path, vks_error *error) {
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    int caught = atomic_exchange(&state, OPENING);
    if (caught != IDLE)
        end_by(caught);
    const vks_status status = vks_output_open(output, path, error);
    const size_t place = unfinished[0].output != NULL;
    if (status == VKS_OK && output->temporary &&
        cli_join_path(unfinished[place].temporary, "", output->temporary))
        unfinished[place].output = output;
    caught = atomic_exchange(&state, IDLE);
    if (caught != OPENING)
        end_by(caught);
    return status;
}

cli_exit cli_output_open(vks_output *output, const char *path) {
    vks_error error;
    return open_watched(output, path, &error) == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}

static cli_exit fail_to_write(const char *path) {
    cli_report("%s: cannot write the file: %s", path, strerror(errno));
    return CLI_BAD_INPUT;
}

/* A commit under another name, for an output that has a temporary file. */
static cli_exit commit_as(const vks_output *output, const char *path) {
    FILE *stream = output->stream;
    const bool whole =
        fflush(stream) == 0 && !ferror(stream) && (fsync(fileno(stream)) == 0 || errno == EINVAL);
    return whole && rename(output->temporary, path) == 0 ? CLI_OK : fail_to_write(output->path);
}

static cli_exit keep_waiting(const vks_output *output) {
    static unsigned long count;
    char temporary[PATH_MAX + 32];
    const size_t size =
        (size_t)snprintf(temporary, sizeof temporary, "%s%lu", output->temporary, ++count) + 1;
    waiting_file *file = malloc(sizeof *file + size + strlen(output->target) + 1);
    if (!file)
        return cli_out_of_memory();
    file->next = waiting;
    file->target = memcpy(file->temporary + size, output->target, strlen(output->target) + 1);
    memcpy(file->temporary, temporary, size);
    waiting = file;
    const cli_exit status = commit_as(output, temporary);
    if (status != CLI_OK)
        file->target = NULL;
    return status;
}

static cli_exit commit(vks_output *output) {
    CLI_TRY(cli_check_unprotected(output->path));
    if (expects_inputs && output->temporary && access(output->target, F_OK) == 0)
        return keep_waiting(output);
    vks_error error;
    return vks_output_commit(output, &error) == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}

static void forget(vks_output *output) {
    vks_output_abandon(output);
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++)
        if (unfinished[i].output == output)
            unfinished[i].output = NULL;
}

cli_exit cli_output_close(vks_output *output, cli_exit status) {
    if (status == CLI_OK)
        status = commit(output);
    forget(output);
    return status;
}

cli_exit cli_output_close_partial(vks_output *output) {
    char spare[PATH_MAX];
    if (!output->temporary || cli_name_partial(output->target, spare) != spare)
        return cli_output_close(output, CLI_OK);
    const cli_exit status = commit_as(output, spare);
    forget(output);
    return status;
}

const char *cli_name_partial(const char *path, char spare[PATH_MAX]) {
    struct stat info;
    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        cli_same_output(path, "/dev/stdout"))
        return path;
    const char *extension = cli_extension(path);
    char number[16] = "";
    for (unsigned i = 2; i == 2 || lstat(spare, &info) == 0; i++) {
        if (snprintf(spare, PATH_MAX, "%.*s.partial%s%s", (int)(extension - path), path, number,
                     extension) >= PATH_MAX)
            spare[0] = '\0';
        (void)snprintf(number, sizeof number, "-%u", i);
    }
    cli_report("%s is left as it was; the partial result goes to %s", path, spare);
    return spare;
}

cli_exit cli_check_writable(const char *path) {
    /* Opening and closing a pipe would end its reader. */
    struct stat info;
    if (stat(path, &info) == 0 && S_ISFIFO(info.st_mode))
        return CLI_OK;
    vks_output trial;
    CLI_TRY(cli_output_open(&trial, path));
    forget(&trial);
    return CLI_OK;
}

/* Where a file that does not exist would be made: a link may lead elsewhere. */
static bool find_place(const char *path, struct stat *folder, char name[PATH_MAX]) {
    vks_output trial;
    char parent[PATH_MAX];
    if (open_watched(&trial, path, NULL) != VKS_OK)
        return false;
    const char *target = trial.target ? trial.target : path, *base = cli_base_name(target);
    (void)snprintf(parent, sizeof parent, "%.*s.", (int)(base - target), target);
    const bool found = cli_join_path(name, "", base) && stat(parent, folder) == 0;
    forget(&trial);
    return found;
}

static bool is_one(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool cli_same_output(const char *a, const char *b) {
    struct stat first, second;
    if (!a || !b)
        return false;
    const bool has_first = stat(a, &first) == 0, has_second = stat(b, &second) == 0;
    if (has_first || has_second)
        return has_first && has_second && is_one(&first, &second) && !S_ISCHR(first.st_mode);
    char first_name[PATH_MAX], second_name[PATH_MAX];
    return find_place(a, &first, first_name) && find_place(b, &second, second_name) &&
           is_one(&first, &second) && strcmp(first_name, second_name) == 0;
}

cli_exit cli_check_distinct(const cli_command *command, const char *options, const char *a,
                            const char *b) {
    return cli_same_output(a, b) ? cli_usage_error(command, "%s both name '%s'", options, b)
                                 : CLI_OK;
}

cli_exit cli_check_not_results(const char *path) {
    if (!cli_same_output(path, "/dev/stdout"))
        return CLI_OK;
    cli_report("%s: the results on standard output go there too, so it is not written", path);
    return CLI_BAD_INPUT;
}

void cli_protect_input(const char *path) {
    (void)pthread_mutex_lock(&inputs_lock);
    inputs_status = cli_worst(inputs_status, cli_file_set_add(&inputs, path));
    (void)pthread_mutex_unlock(&inputs_lock);
}

cli_exit cli_check_unprotected(const char *path) {
    (void)pthread_mutex_lock(&inputs_lock);
    const cli_exit status = cli_worst(inputs_status, cli_check_not_input(&inputs, path));
    (void)pthread_mutex_unlock(&inputs_lock);
    return status;
}

void cli_expect_inputs(void) {
    expects_inputs = true;
}

static cli_exit settle(const waiting_file *file) {
    CLI_TRY(cli_check_unprotected(file->target));
    return rename(file->temporary, file->target) == 0 ? CLI_OK : fail_to_write(file->target);
}

/* The list stays, since the signal handler may be reading it. */
cli_exit cli_settle_outputs(bool all_known) {
    cli_exit status = CLI_OK;
    for (waiting_file *file = waiting; file; file = file->next) {
        if (all_known && file->target)
            status = cli_worst(status, settle(file));
        (void)unlink(file->temporary);
        file->target = NULL;
    }
    expects_inputs = false;
    return status;
}
