#define _GNU_SOURCE
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "support/pool.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Linux's usual size. Other systems give a thread as little as 128 KiB. */
enum { STACK_BYTES = 8 << 20 };

uint32_t cli_count_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static int start_thread(pthread_t *thread, void *(*run)(void *), void *user) {
    pthread_attr_t attributes;
    int code = pthread_attr_init(&attributes);
    if (code != 0)
        return code;
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    code = pthread_create(thread, &attributes, run, user);
    (void)pthread_attr_destroy(&attributes);
    return code;
}

cli_exit cli_start_thread(pthread_t *thread, void *(*run)(void *), void *user) {
    const int code = start_thread(thread, run, user);
    if (code == 0)
        return CLI_OK;
    cli_report("cannot start a thread: %s", strerror(code));
    return CLI_BAD_INPUT;
}

static cli_pool_item *item_at(const cli_pool *pool, uint64_t number) {
    return (void *)(pool->items + number % pool->desc.room * pool->desc.item_size);
}

/* Waits for this thread's turn and for room. The lock is held before and after. */
static cli_pool_item *fetch(cli_pool *pool) {
    pool->idle++;
    while (!pool->ended && !pool->closing &&
           (pool->fetching || pool->fetched - pool->released == pool->desc.room))
        (void)pthread_cond_wait(&pool->can_fetch, &pool->lock);
    pool->idle--;
    if (pool->ended || pool->closing)
        return NULL;
    cli_pool_item *item = memset(item_at(pool, pool->fetched), 0, pool->desc.item_size);
    item->pool = pool;
    pool->fetching = true;
    (void)pthread_mutex_unlock(&pool->lock);
    cli_hold_reports(&item->reports);
    const bool more = pool->desc.fetch(pool->desc.user, item);
    (void)pthread_mutex_lock(&pool->lock);
    pool->fetching = false;
    pool->fetched += more;
    pool->ended = !more;
    if (more) {
        (void)pthread_cond_signal(&pool->can_fetch);
        return item;
    }
    cli_drop_reports(&item->reports);
    (void)pthread_cond_broadcast(&pool->can_fetch);
    (void)pthread_cond_signal(&pool->can_take);
    return NULL;
}

/* Threads start as they find work, so that one picture does not pay for all of them. */
static void *serve(void *user) {
    cli_pool *pool = user;
    (void)pthread_mutex_lock(&pool->lock);
    for (cli_pool_item *item; (item = fetch(pool));) {
        if (!pool->idle && !pool->closing && pool->started < pool->desc.threads)
            pool->started += start_thread(&pool->threads[pool->started], serve, pool) == 0;
        (void)pthread_mutex_unlock(&pool->lock);
        pool->desc.prepare(pool->desc.user, item);
        (void)pthread_mutex_lock(&pool->lock);
        item->ready = true;
        if (item == item_at(pool, pool->taken))
            (void)pthread_cond_signal(&pool->can_take);
    }
    (void)pthread_mutex_unlock(&pool->lock);
    return NULL;
}

cli_exit cli_pool_open(cli_pool *pool, const cli_pool_desc *desc) {
    *pool = (cli_pool){.desc = *desc,
                       .items = calloc(desc->room, desc->item_size),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .can_fetch = PTHREAD_COND_INITIALIZER,
                       .can_take = PTHREAD_COND_INITIALIZER,
                       .can_claim = PTHREAD_COND_INITIALIZER};
    if (!pool->items)
        return cli_out_of_memory();
    (void)pthread_mutex_lock(&pool->lock);
    const cli_exit status = cli_start_thread(pool->threads, serve, pool);
    pool->started = status == CLI_OK;
    (void)pthread_mutex_unlock(&pool->lock);
    if (status != CLI_OK)
        cli_pool_close(pool);
    return status;
}

static bool next_is_ready(const cli_pool *pool) {
    return pool->taken < pool->fetched && item_at(pool, pool->taken)->ready;
}

void *cli_pool_take(cli_pool *pool, bool wait) {
    (void)pthread_mutex_lock(&pool->lock);
    while (wait && !next_is_ready(pool) && !(pool->ended && pool->taken == pool->fetched))
        (void)pthread_cond_wait(&pool->can_take, &pool->lock);
    cli_pool_item *item = next_is_ready(pool) ? item_at(pool, pool->taken++) : NULL;
    (void)pthread_mutex_unlock(&pool->lock);
    return item;
}

void *cli_pool_oldest(const cli_pool *pool) {
    return pool->released < pool->taken ? item_at(pool, pool->released) : NULL;
}

void cli_pool_release(cli_pool *pool) {
    cli_pool_item *item = item_at(pool, pool->released);
    pool->desc.clear(pool->desc.user, item);
    cli_drop_reports(&item->reports);
    (void)pthread_mutex_lock(&pool->lock);
    pool->claimed -= item->bytes;
    pool->released++;
    (void)pthread_cond_signal(&pool->can_fetch);
    (void)pthread_cond_broadcast(&pool->can_claim);
    (void)pthread_mutex_unlock(&pool->lock);
}

void cli_pool_claim(cli_pool_item *item, size_t bytes) {
    cli_pool *pool = item->pool;
    (void)pthread_mutex_lock(&pool->lock);
    while (pool->claimed + bytes > pool->desc.budget && item != item_at(pool, pool->released))
        (void)pthread_cond_wait(&pool->can_claim, &pool->lock);
    pool->claimed += bytes;
    item->bytes += bytes;
    (void)pthread_mutex_unlock(&pool->lock);
}

/* An item that is being fetched may yet become one to release. */
static bool await_any(cli_pool *pool) {
    (void)pthread_mutex_lock(&pool->lock);
    while (!next_is_ready(pool) && (pool->fetching || pool->taken < pool->fetched))
        (void)pthread_cond_wait(&pool->can_take, &pool->lock);
    (void)pthread_mutex_unlock(&pool->lock);
    return cli_pool_take(pool, false) != NULL;
}

void cli_pool_close(cli_pool *pool) {
    if (!pool->items)
        return;
    (void)pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    (void)pthread_cond_broadcast(&pool->can_fetch);
    (void)pthread_mutex_unlock(&pool->lock);
    /* In order, since later items may be waiting for the earlier ones' share of the budget. */
    while (cli_pool_oldest(pool) || await_any(pool))
        cli_pool_release(pool);
    for (uint32_t i = 0; i < pool->started; i++)
        (void)pthread_join(pool->threads[i], NULL);
    (void)pthread_cond_destroy(&pool->can_claim);
    (void)pthread_cond_destroy(&pool->can_take);
    (void)pthread_cond_destroy(&pool->can_fetch);
    (void)pthread_mutex_destroy(&pool->lock);
    free(pool->items);
    *pool = (cli_pool){0};
}
