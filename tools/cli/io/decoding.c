#include "io/decoding.h"

/* More keeps more threads busy on large photographs: this is ten of 12 megapixels. */
enum { PIXEL_BUDGET = 512 << 20 };

static cli_int threads;
static bool stretch;

void cli_add_threads_option(cli_parser *parser) {
    cli_add_options(parser,
                    &(cli_option){"threads", "N", "work on N threads (default: one for each core)",
                                  .integer = &threads, .least = 1, .most = INT32_MAX},
                    1);
}

void cli_add_stretch_option(cli_parser *parser) {
    cli_add_options(parser,
                    &(cli_option){"stretch", NULL,
                                  "spread the range that a 16-bit picture uses over all 8 bits",
                                  .flag = &stretch},
                    1);
}

uint32_t cli_decoding_threads(void) {
    const uint32_t wanted = threads.given ? (uint32_t)threads.value : cli_count_cores();
    return wanted < CLI_MAX_THREADS ? wanted : CLI_MAX_THREADS;
}

bool cli_stretches(void) {
    return stretch;
}

cli_pool_desc cli_picture_pool_defaults(void) {
    /* Enough for the other threads to go on past a slow file, and for the pictures in use. */
    const uint32_t count = cli_decoding_threads(), room = 2 * count + 4;
    return (cli_pool_desc){.threads = count,
                           .room = room < CLI_MAX_PICTURES_AHEAD ? room : CLI_MAX_PICTURES_AHEAD,
                           .budget = PIXEL_BUDGET};
}
