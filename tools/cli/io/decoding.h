/* The options for decoding pictures and videos. They hold for the whole run. */
#ifndef CLI_DECODING_H
#define CLI_DECODING_H

#include "support/options.h"
#include "support/pool.h"

void cli_add_threads_option(cli_parser *parser);
void cli_add_stretch_option(cli_parser *parser);

/* From 1 to CLI_MAX_THREADS. */
uint32_t cli_decoding_threads(void);

bool cli_stretches(void);

/* The threads, room and budget of a pool that decodes picture files. */
enum { CLI_MAX_PICTURES_AHEAD = 44 };
cli_pool_desc cli_picture_pool_defaults(void);

#endif
