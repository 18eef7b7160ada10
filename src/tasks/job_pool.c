#include "tasks/job_pool.h"

#include "base/error.h"
#include "base/numbers.h"
#include "tasks/search.h"

_Static_assert(VKS_DETECTOR_MAX_PLANS <= VKS_DETECTOR_MAX_FRAMES + 1, "the pool has room");

#define FOR_EACH_PLACE(place, pool)                                                                \
    for (vks_pooled_job * (place) = (pool)->jobs;                                                  \
         (place) < (pool)->jobs + VKS_COUNT((pool)->jobs); (place)++)

static bool is_full(const vks_pooled_job *entry) {
    return entry->taken_slots == (1u << entry->slot_count) - 1;
}

static void discard(vks_pooled_job *entry) {
    vks_job_destroy(entry->job);
    *entry = (vks_pooled_job){0};
}

/* Destroys idle jobs, those unused for longest first, until one more fits and the idle ones take at
 * most `idle_budget` bytes. */
static void make_room(vks_job_pool *pool, VkDeviceSize idle_budget) {
    for (;;) {
        vks_pooled_job *oldest = NULL;
        uint32_t count = 0;
        VkDeviceSize idle_memory = 0;
        FOR_EACH_PLACE (entry, pool) {
            count += entry->job != NULL;
            if (!entry->job || entry->taken_slots)
                continue;
            idle_memory += vks_job_get_device_memory(entry->job);
            if (!oldest || entry->last_use < oldest->last_use)
                oldest = entry;
        }
        if (!oldest || (count < pool->max_jobs && idle_memory <= idle_budget))
            return;
        discard(oldest);
    }
}

static vks_status add_job(vks_job_pool *pool, vks_pooled_job wanted, vks_pooled_job **added,
                          vks_error *error) {
    vks_hog_desc desc = *pool->search;
    desc.frame = wanted.frame;
    desc.max_hits = wanted.max_hits;
    desc.base.slot_count = wanted.slot_count;
    make_room(pool, desc.memory_budget);
    vks_error failure;
    vks_status status = vks_job_create(pool->runner, &desc.base, &wanted.job, &failure);
    if (status == VKS_OUT_OF_MEMORY) {
        make_room(pool, 0);
        status = vks_job_create(pool->runner, &desc.base, &wanted.job, &failure);
    }
    if (status != VKS_OK)
        return VKS_FAIL(error, status, "%s", failure.message);
    *added = pool->jobs;
    while ((*added)->job)
        ++*added;
    **added = wanted;
    return VKS_OK;
}

/* Frames of one kind tend to have like numbers of hits, so they keep the room that one has needed.
 */
static uint32_t room_so_far(vks_job_pool *pool, const vks_frame *frame, uint32_t max_hits) {
    FOR_EACH_PLACE (entry, pool)
        if (entry->job && vks_same_frame(&entry->frame, frame))
            max_hits = vks_max(max_hits, entry->max_hits);
    return max_hits;
}

vks_status vks_take_seat(vks_job_pool *pool, const vks_frame *frame, uint32_t max_hits,
                         vks_seat *seat, vks_error *error) {
    vks_pooled_job wanted = {
        .frame = *frame, .max_hits = room_so_far(pool, frame, max_hits), .slot_count = 1};
    vks_pooled_job *chosen = NULL;
    FOR_EACH_PLACE (entry, pool) {
        if (!entry->job || entry->max_hits != wanted.max_hits ||
            !vks_same_frame(&entry->frame, frame))
            continue;
        /* A photograph's size may never come again, so only a stream pays for several slots. */
        if (is_full(entry))
            wanted.slot_count = pool->stream_slots;
        else if (!chosen || entry->slot_count > chosen->slot_count)
            chosen = entry;
    }
    if (!chosen)
        VKS_TRY(add_job(pool, wanted, &chosen, error));
    *seat = (vks_seat){chosen, 0};
    while (chosen->taken_slots >> seat->slot & 1)
        seat->slot++;
    chosen->taken_slots |= 1u << seat->slot;
    chosen->last_use = ++pool->uses;
    return VKS_OK;
}

void vks_leave_seat(vks_seat seat) {
    seat.owner->taken_slots &= ~(1u << seat.slot);
}

void vks_free_job_pool(vks_job_pool *pool) {
    FOR_EACH_PLACE (entry, pool)
        discard(entry);
}
