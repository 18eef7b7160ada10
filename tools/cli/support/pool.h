/* Threads that prepare a row of items, which one other thread takes in their order.
 *
 *     cli_pool pool;
 *     CLI_TRY(cli_pool_open(&pool, &desc));
 *     for (item *next; (next = cli_pool_take(&pool, true)); cli_pool_release(&pool))
 *         ... cli_print_reports(&next->base.reports), and use it ...
 *     cli_pool_close(&pool); */
#ifndef CLI_POOL_H
#define CLI_POOL_H

#include "support/report.h"

#include <pthread.h>

/* Beyond this, the thread that takes the items is the limit. */
enum { CLI_MAX_THREADS = 32 };

/* The first member of every item. */
typedef struct cli_pool_item {
    cli_reports reports; /* What was reported while it was fetched and prepared. */

    struct cli_pool *pool;
    size_t bytes;
    bool ready;
} cli_pool_item;

typedef struct cli_pool_desc {
    size_t item_size;
    uint32_t threads;
    uint32_t room; /* The most items between fetching and release. */
    size_t budget; /* The bytes that they may claim together. */

    /* Begins the next item, which is zeroed, or returns false at the end. One call at a time. */
    bool (*fetch)(void *user, void *item);
    void (*prepare)(void *user, void *item);
    void (*clear)(void *user, void *item);
    void *user;
} cli_pool_desc;

/* It must not move while it is open. */
typedef struct cli_pool {
    cli_pool_desc desc;
    char *items;
    pthread_t threads[CLI_MAX_THREADS];

    pthread_mutex_t lock;
    pthread_cond_t can_fetch, can_take, can_claim;
    uint64_t fetched, taken, released;
    uint32_t started, idle;
    size_t claimed;
    bool fetching, ended, closing;
} cli_pool;

/* Reports a failure, and then leaves nothing to close. */
cli_exit cli_pool_open(cli_pool *pool, const cli_pool_desc *desc);

/* The next item. NULL after the last, and without `wait` also if it is not ready. */
void *cli_pool_take(cli_pool *pool, bool wait);

/* The item that was taken first among those not released, or NULL; and its release. */
void *cli_pool_oldest(const cli_pool *pool);
void cli_pool_release(cli_pool *pool);

/* For `prepare`: waits until the budget has these bytes too. The oldest item never waits. */
void cli_pool_claim(cli_pool_item *item, size_t bytes);

/* Waits for the calls in progress, and clears all items. Accepts a zeroed pool, and leaves one. */
void cli_pool_close(cli_pool *pool);

/* The cores that this process may use. */
uint32_t cli_count_cores(void);

/* pthread_create with the stack that decoders are used to. Reports a failure. */
cli_exit cli_start_thread(pthread_t *thread, void *(*run)(void *), void *user);

#endif
