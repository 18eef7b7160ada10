#include "support/progress.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, USUAL_COLUMNS = 80, REDRAWS_A_SECOND = 10 };

/* Characters of the bar on the screen. */
static atomic_int shown;

static double seconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

cli_progress cli_progress_begin(const char *unit, int64_t total) {
    return (cli_progress){unit, total, isatty(STDERR_FILENO), .started = seconds_now()};
}

/* A line that wraps could not be erased. */
static void show(const char *line) {
    struct winsize window;
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    const int room = (known ? window.ws_col : USUAL_COLUMNS) - 1;
    shown = fprintf(stderr, "\r%-*.*s", shown < room ? shown : room, room, line) - 1;
}

void cli_progress_update(cli_progress *progress, int64_t done) {
    if (!progress->on_terminal || done < 1)
        return;
    const double now = seconds_now();
    if (shown > 0 && (now - progress->drawn) * REDRAWS_A_SECOND < 1)
        return;
    progress->drawn = now;
    const double each = (now - progress->started) / (double)done;
    const int64_t total = progress->total;
    char line[160];
    if (done > total) {
        (void)snprintf(line, sizeof line, "%lld %s, %.1f a second", (long long)done, progress->unit,
                       1 / each);
    } else {
        const long long left = (long long)((double)(total - done) * each + 0.5);
        (void)snprintf(line, sizeof line,
                       "[%-*.*s] %lld of %lld %s, %.1f a second, %lld:%02lld left", BAR_WIDTH,
                       (int)(done * BAR_WIDTH / total), "####################", (long long)done,
                       (long long)total, progress->unit, 1 / each, left / 60, left % 60);
    }
    show(line);
}

void cli_progress_clear(void) {
    const int width = atomic_exchange(&shown, 0);
    if (width > 0)
        (void)fprintf(stderr, "\r%*s\r", width, "");
}

void cli_progress_make_way(void) {
    if (shown > 0 && isatty(STDOUT_FILENO))
        cli_progress_clear();
}
