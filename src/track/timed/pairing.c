#include "track/timed/pairing.h"

#include "base/numbers.h"

/* A pair's gain is the logarithm of its odds: the filter's fit, and the terms below. */

/* Higher lets a track take boxes that are further off. */
static const double base_gain = 1;
/* For each unit of strength below the threshold, so that a weak box must fit better. */
static const double weak_cost = 3;
/* A weak box costs this more after a miss, or a lost track would settle on the scenery. */
static const double revival_cost = 2;
/* For each unit of strength above it, so that the better of two boxes is taken. */
static const double strong_gain = 1;
/* An object with an id comes before one that may be a false alarm, or its own double. */
static const double newcomer_cost = 2;
/* The difference of colours that speaks neither for a pair nor against it. */
static const double even_difference = 0.33;
static const double colour_weight = 20;
/* Limits on that term, since two people may dress alike and one may be half hidden. */
static const double most_colour_gain = 3;
static const double most_colour_cost = 8;

static void restore_side(double *centre, double *size, double whole, int32_t limit) {
    const double missing = vks_greater(whole - *size, 0);
    const bool before = *centre - *size / 2 == 0, after = *centre + *size / 2 == limit;
    *centre += (after - before) * missing / 2;
    *size += before || after ? missing : 0;
}

vks_shape vks_whole_shape(const vks_scene *scene, const vks_object *object, uint32_t sighting) {
    const vks_vector whole = vks_filter_shape(&object->filter, 0).size;
    vks_shape shape = scene->shapes[sighting];
    restore_side(&shape.centre.x, &shape.size.x, whole.x, scene->frame.width);
    restore_side(&shape.centre.y, &shape.size.y, whole.y, scene->frame.height);
    return shape;
}

static double gain_of(const vks_scene *scene, const vks_object *object, uint32_t index) {
    const vks_sighting *sighting = &scene->sightings[index];
    if (sighting->box->model != object->box.model)
        return 0;
    const double strength = sighting->strength;
    const double revival = object->missed && strength < 0 ? revival_cost : 0;
    const double gain = vks_filter_fit(&object->filter, vks_whole_shape(scene, object, index),
                                       vks_weakness(sighting)) +
                        base_gain + strength * (strength < 0 ? weak_cost : strong_gain) - revival -
                        (object->id ? 0 : newcomer_cost);
    if (!sighting->signature || !object->colours.count || gain < -most_colour_gain)
        return gain;
    const double difference = vks_colour_difference(&object->colours, sighting->signature);
    return gain + vks_clamp(colour_weight * (even_difference - difference), -most_colour_cost,
                            most_colour_gain);
}

/* The bids stay sorted, best first. */
static void add_bid(vks_bids *bids, uint16_t sighting, float gain) {
    if (bids->count == VKS_MOST_BIDS && gain <= bids->gains[VKS_MOST_BIDS - 1])
        return;
    uint32_t at = bids->count < VKS_MOST_BIDS ? bids->count++ : VKS_MOST_BIDS - 1;
    for (; at && bids->gains[at - 1] < gain; at--) {
        bids->sightings[at] = bids->sightings[at - 1];
        bids->gains[at] = bids->gains[at - 1];
    }
    bids->sightings[at] = sighting;
    bids->gains[at] = gain;
}

static void make_bids(const vks_scene *scene, const vks_object *object, vks_bids *bids) {
    uint16_t near[VKS_TRACKER_MAX_TRACKS];
    const uint32_t count = vks_find_nearby(&scene->nearby, vks_filter_reach(&object->filter), near);
    bids->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float gain = (float)gain_of(scene, object, near[i]);
        if (gain > 0)
            add_bid(bids, near[i], gain);
    }
}

static uint32_t leader_of(vks_pairing *pairing, uint32_t object) {
    uint32_t *leader = pairing->leader;
    for (; leader[object] != object; object = leader[object])
        leader[object] = leader[leader[object]];
    return object;
}

/* Meanwhile a sighting's `object` is its last bidder. */
static void form_groups(vks_scene *scene, vks_pairing *pairing) {
    for (uint32_t i = 0; i < scene->object_count; i++) {
        pairing->leader[i] = i;
        pairing->next_in_group[i] = pairing->sighting_of[i] = VKS_UNASSIGNED;
        for (uint32_t bid = 0; bid < pairing->bids[i].count; bid++) {
            vks_sighting *sighting = &scene->sightings[pairing->bids[i].sightings[bid]];
            if (sighting->object != VKS_UNASSIGNED)
                pairing->leader[leader_of(pairing, sighting->object)] = i;
            sighting->object = i;
        }
    }
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const uint32_t leader = leader_of(pairing, i);
        if (leader != i) {
            pairing->next_in_group[i] = pairing->next_in_group[leader];
            pairing->next_in_group[leader] = i;
        }
    }
}

/* Gives the group's objects rows, and their sightings columns. Returns how many those are. */
static uint32_t number_group(vks_pairing *pairing, uint32_t leader) {
    uint32_t rows = 0, columns = 0;
    for (uint32_t i = leader; i != VKS_UNASSIGNED; i = pairing->next_in_group[i]) {
        pairing->row_objects[rows++] = i;
        for (uint32_t bid = 0; bid < pairing->bids[i].count; bid++) {
            const uint32_t sighting = pairing->bids[i].sightings[bid];
            if (pairing->column_of[sighting] == VKS_UNASSIGNED) {
                pairing->column_sightings[columns] = sighting;
                pairing->column_of[sighting] = columns++;
            }
        }
    }
    pairing->assignment.rows = rows;
    pairing->assignment.columns = vks_max(rows, columns);
    return columns;
}

static void settle_group(vks_pairing *pairing, uint32_t leader) {
    const uint32_t sightings = number_group(pairing, leader);
    vks_assignment *problem = &pairing->assignment;
    const size_t columns = problem->columns;
    memset(problem->gains, 0, sizeof(float) * problem->rows * columns);
    for (size_t row = 0; row < problem->rows; row++) {
        const vks_bids *bids = &pairing->bids[pairing->row_objects[row]];
        for (uint32_t bid = 0; bid < bids->count; bid++)
            problem->gains[row * columns + pairing->column_of[bids->sightings[bid]]] =
                bids->gains[bid];
    }
    vks_assign(problem);
    for (uint32_t column = 0; column < sightings; column++) {
        const uint32_t row = problem->row_of[column];
        if (row != VKS_UNASSIGNED && problem->gains[row * columns + column] > 0)
            pairing->sighting_of[pairing->row_objects[row]] = pairing->column_sightings[column];
    }
}

static void free_sightings(vks_scene *scene, vks_pairing *pairing) {
    for (uint32_t i = 0; i < scene->sighting_count; i++)
        scene->sightings[i].object = pairing->column_of[i] = VKS_UNASSIGNED;
}

void vks_pair_up(vks_scene *scene, vks_pairing *pairing) {
    for (uint32_t i = 0; i < scene->object_count; i++)
        make_bids(scene, &scene->objects[i], &pairing->bids[i]);
    free_sightings(scene, pairing);
    form_groups(scene, pairing);
    free_sightings(scene, pairing);
    for (uint32_t i = 0; i < scene->object_count; i++)
        if (pairing->leader[i] == i && pairing->bids[i].count)
            settle_group(pairing, i);
    for (uint32_t i = 0; i < scene->object_count; i++)
        if (pairing->sighting_of[i] != VKS_UNASSIGNED)
            scene->sightings[pairing->sighting_of[i]].object = i;
}
