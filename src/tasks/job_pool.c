#include "tasks/job_pool.h"

#include "base/error.h"
#include "base/numbers.h"
#include "runner/memory.h"

_Static_assert(VKS_DETECTOR_MAX_PLANS <= VKS_DETECTOR_MAX_FRAMES + 1, "the pool has room");

/* More slots share one working memory, but each holds a frame's memory even while it is empty. */
enum { MOST_SLOT_PIXELS = 32 << 20, STREAM_SLOTS = 3 };

#define FOR_EACH_PLACE(place, pool)                                                                \
    for (vks_pooled_job * (place) = (pool)->jobs;                                                  \
         (place) < (pool)->jobs + VKS_COUNT((pool)->jobs); (place)++)

vks_status vks_open_job_pool(vks_job_pool *pool, const vks_detector_desc *desc, vks_error *error) {
    *pool = (vks_job_pool){.runner = desc->runner,
                           .search = desc->search,
                           .max_jobs = desc->max_plans,
                           .max_slots = vks_min(desc->frames_in_flight, VKS_PLAN_MAX_SLOTS),
                           .lock = vks_create_lock()};
    if (!pool->lock)
        return VKS_NO_HOST_MEMORY(error);
    vks_begin_keeping_memory(pool->runner);
    return VKS_OK;
}

/* The idle job that was unused for longest, if there are too many jobs or the idle ones take more
 * than `idle_budget` bytes. */
static vks_pooled_job *find_surplus(vks_job_pool *pool, VkDeviceSize idle_budget) {
    vks_pooled_job *oldest = NULL;
    uint32_t count = 0;
    VkDeviceSize idle_memory = 0;
    FOR_EACH_PLACE (entry, pool) {
        count += entry->slot_count > 0;
        if (!entry->job || entry->taken_slots)
            continue;
        idle_memory += vks_job_get_device_memory(entry->job);
        if (!oldest || entry->last_use < oldest->last_use)
            oldest = entry;
    }
    return count > pool->max_jobs || idle_memory > idle_budget ? oldest : NULL;
}

/* The caller holds the lock, and gets it back. */
static void discard(vks_job_pool *pool, vks_pooled_job *entry) {
    vks_job *job = entry->job;
    *entry = (vks_pooled_job){0};
    vks_let_go(pool->lock);
    vks_job_destroy(job);
    vks_acquire(pool->lock);
}

static vks_status create_job(vks_job_pool *pool, vks_pooled_job *entry, VkDeviceSize idle_budget,
                             vks_error *error) {
    for (vks_pooled_job *surplus; (surplus = find_surplus(pool, idle_budget));)
        discard(pool, surplus);
    vks_hog_desc desc = vks_fit_search(&entry->fitting, pool->search);
    desc.max_hits = entry->max_hits;
    desc.base.slot_count = entry->slot_count;
    vks_job *job = NULL;
    vks_let_go(pool->lock);
    const vks_status status = vks_job_create(pool->runner, &desc.base, &job, error);
    vks_acquire(pool->lock);
    entry->job = job;
    return status;
}

static vks_status fill_place(vks_job_pool *pool, vks_pooled_job *entry, vks_error *error) {
    vks_error failure;
    vks_status status = create_job(pool, entry, pool->search->memory_budget, &failure);
    if (status == VKS_OUT_OF_MEMORY)
        status = create_job(pool, entry, 0, &failure);
    vks_wake_all(pool->lock);
    if (status == VKS_OK)
        return VKS_OK;
    *entry = (vks_pooled_job){0};
    return VKS_FAIL(error, status, "%s", failure.message);
}

/* Frames of one kind tend to have like numbers of hits, so they keep the room that one has needed.
 */
static uint32_t room_so_far(vks_job_pool *pool, const vks_fitting *fitting, uint32_t max_hits) {
    FOR_EACH_PLACE (entry, pool)
        if (entry->slot_count && vks_same_fitting(&entry->fitting, fitting))
            max_hits = vks_max(max_hits, entry->max_hits);
    return max_hits;
}

/* A photograph's size may never come again, so slots are added only as those before fill up. */
static uint32_t slots_after(const vks_job_pool *pool, const vks_pooled_job *full) {
    const vks_frame *frame = &full->fitting.frame;
    const uint32_t affordable = (uint32_t)(MOST_SLOT_PIXELS / frame->width / frame->height);
    return vks_min(vks_min(2 * full->slot_count + 1, vks_max(affordable, STREAM_SLOTS)),
                   pool->max_slots);
}

/* The largest job of the wanted kind that has a free slot, made or not. If there is none, `wanted`
 * gets the number of slots for a new one. */
static vks_pooled_job *find_job(vks_job_pool *pool, vks_pooled_job *wanted) {
    vks_pooled_job *chosen = NULL;
    wanted->max_hits = room_so_far(pool, &wanted->fitting, wanted->max_hits);
    wanted->slot_count = 1;
    FOR_EACH_PLACE (entry, pool) {
        if (!entry->slot_count || entry->max_hits != wanted->max_hits ||
            !vks_same_fitting(&entry->fitting, &wanted->fitting))
            continue;
        if (entry->job && entry->taken_slots == (1u << entry->slot_count) - 1)
            wanted->slot_count = vks_max(wanted->slot_count, slots_after(pool, entry));
        else if (!chosen || !chosen->job || (entry->job && entry->slot_count > chosen->slot_count))
            chosen = entry;
    }
    return chosen;
}

static vks_pooled_job *find_free_place(vks_job_pool *pool) {
    FOR_EACH_PLACE (entry, pool)
        if (!entry->slot_count)
            return entry;
    return NULL;
}

static vks_status choose_job(vks_job_pool *pool, vks_pooled_job wanted, vks_pooled_job **chosen,
                             vks_error *error) {
    for (;;) {
        *chosen = find_job(pool, &wanted);
        if (*chosen && (*chosen)->job)
            return VKS_OK;
        if (*chosen) {
            vks_await(pool->lock);
        } else if ((*chosen = find_free_place(pool))) {
            **chosen = wanted;
            return fill_place(pool, *chosen, error);
        } else {
            discard(pool, find_surplus(pool, 0));
        }
    }
}

vks_status vks_take_seat(vks_job_pool *pool, const vks_fitting *fitting, uint32_t max_hits,
                         vks_seat *seat, vks_error *error) {
    vks_pooled_job *chosen = NULL;
    vks_acquire(pool->lock);
    const vks_status status = choose_job(
        pool, (vks_pooled_job){.fitting = *fitting, .max_hits = max_hits}, &chosen, error);
    if (status == VKS_OK) {
        *seat = (vks_seat){chosen, 0};
        while (chosen->taken_slots >> seat->slot & 1)
            seat->slot++;
        chosen->taken_slots |= 1u << seat->slot;
        chosen->last_use = ++pool->uses;
    }
    vks_let_go(pool->lock);
    return status;
}

void vks_leave_seat(vks_job_pool *pool, vks_seat seat) {
    vks_acquire(pool->lock);
    seat.owner->taken_slots &= ~(1u << seat.slot);
    vks_let_go(pool->lock);
}

void vks_empty_job_pool(vks_job_pool *pool) {
    FOR_EACH_PLACE (entry, pool) {
        vks_job_destroy(entry->job);
        *entry = (vks_pooled_job){0};
    }
}

void vks_close_job_pool(vks_job_pool *pool) {
    vks_empty_job_pool(pool);
    if (pool->lock)
        vks_end_keeping_memory(pool->runner);
    vks_destroy_lock(pool->lock);
}
