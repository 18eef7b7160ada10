/* Who keeps an id, and who is listed. Flow and signatures are made up here, from a known scene. */
#include "track/boxes.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1000, HEIGHT = 300, TOP = 100, ROOM = 8, POINTS = ROOM * VKS_TRACKER_POINTS };

typedef struct person {
    int32_t x, speed; /* The speed is against the ground. */
    size_t colour;
    bool weak, hidden;
} person;

typedef struct scene {
    vks_tracker *tracker;
    person people[2];
    size_t count;
    int32_t pan; /* The speed of the ground. */
} scene;

static vks_tracker *create(void) {
    vks_tracker_desc desc = tracker_desc(WIDTH, HEIGHT);
    desc.max_tracks = ROOM;
    desc.sure_height = 201;
    return create_tracker(desc);
}

static float shift_at(const scene *street, const vks_keypoint *point) {
    for (const person *one = street->people; one < street->people + street->count; one++)
        if (!one->hidden && point->x >= (float)one->x && point->x < (float)one->x + 40 &&
            point->y >= TOP && point->y < TOP + 100)
            return (float)(street->pan + one->speed);
    return (float)street->pan;
}

/* A detector finds those who are in view and wholly in the frame. */
static void step(scene *street) {
    struct {
        vks_keypoint_list list;
        vks_keypoint points[POINTS];
    } moved;
    memcpy(&moved, vks_tracker_get_points(street->tracker), sizeof moved);
    struct {
        vks_flow_list list;
        vks_flow flows[POINTS];
    } flows = {.list.count = moved.list.count};
    for (uint32_t i = 0; i < moved.list.count; i++) {
        flows.flows[i].tracked = 1;
        moved.points[i].x += shift_at(street, &moved.points[i]);
    }
    few_boxes few = {0};
    struct {
        vks_descriptor_list list;
        uint8_t bins[ROOM][VKS_SIGNATURE_SIZE];
    } signatures = {0};
    for (person *one = street->people; one < street->people + street->count; one++) {
        one->x += street->pan + one->speed;
        if (one->hidden || one->x < 0 || one->x + 40 > WIDTH)
            continue;
        signatures.bins[signatures.list.count++][one->colour] = 255;
        add_box(&few, one->x, TOP);
        few.boxes[few.list.count - 1].score = one->weak ? 1 : 1.5F;
    }
    ASSERT_OK(vks_tracker_step(street->tracker, &moved.list, &flows.list, &few.list,
                               &signatures.list, &test_error));
}

/* Returns how many tracks are listed after it. */
static uint32_t play(scene *street, int frames) {
    while (frames--)
        step(street);
    return vks_tracker_get_tracks(street->tracker)->count;
}

static void assert_on(const scene *street, uint32_t id, const person *one) {
    assert_in_range(abs(track_with(street->tracker, id)->box.x - one->x), 0, 3);
}

/* Motion alone would take them through each other. */
static void two_who_meet_unseen_and_turn_back_keep_their_ids(void **state) {
    (void)state;
    scene street = {create(), {{.x = 200, .speed = 4}, {400, -4, .colour = 1}}, .count = 2};
    person *people = street.people;
    play(&street, 20);
    people[0].hidden = people[1].hidden = true;
    play(&street, 5);
    people[0].speed = -4;
    people[1].speed = 4;
    play(&street, 5);
    people[0].hidden = people[1].hidden = false;
    assert_int_equal(play(&street, 10), 2);
    assert_on(&street, 1, &people[0]);
    assert_on(&street, 2, &people[1]);
    vks_tracker_destroy(street.tracker);
}

/* The pan takes the place where it was lost out of the reach of a track that stood still. */
static void a_lost_track_is_unlisted_until_its_own_person_returns(void **state) {
    (void)state;
    for (int32_t pan = 0; pan <= 6; pan += 6) {
        scene street = {create(), {{.x = 10, .speed = 4}}, .count = 1, .pan = pan};
        person *first = &street.people[0], *stranger = &street.people[street.count];
        play(&street, 45);
        *first = (person){first->x, .hidden = true};
        assert_int_equal(play(&street, 5), 1);
        assert_int_equal(play(&street, 1), 0);
        *stranger = (person){first->x, .colour = 1};
        street.count++;
        assert_int_equal(play(&street, 2), 1);
        assert_on(&street, 2, stranger);
        assert_int_equal(play(&street, 28), 1);
        *first = (person){.x = first->x + 60};
        assert_int_equal(play(&street, 1), 2);
        assert_on(&street, 1, first);
        vks_tracker_destroy(street.tracker);
    }
}

/* The two are dressed alike. */
static void one_who_leaves_passes_no_id_to_a_newcomer(void **state) {
    (void)state;
    for (int32_t way = -1; way <= 1; way += 2) {
        scene street = {create(), {{.x = 480 + 440 * way, .speed = 2 * way}}, .count = 1};
        assert_int_equal(play(&street, 20), 1);
        assert_int_equal(play(&street, 1), 0);
        street.people[0].speed *= -1;
        assert_int_equal(play(&street, 5), 1);
        assert_on(&street, 2, &street.people[0]);
        vks_tracker_destroy(street.tracker);
    }
}

static void weak_boxes_are_listed_once_they_move_or_score(void **state) {
    (void)state;
    for (int32_t pan = 0; pan <= 3; pan += 3) {
        scene street = {
            create(), {{100, 0, .weak = true}, {300, 4, .weak = true}}, .count = 2, .pan = pan};
        assert_int_equal(play(&street, 13), 0);
        assert_int_equal(play(&street, 20), 1);
        assert_on(&street, 1, &street.people[1]);
        street.people[0].weak = false;
        assert_int_equal(play(&street, 1), 2);
        street.people[0].weak = true;
        assert_int_equal(play(&street, 9), 2);
        vks_tracker_destroy(street.tracker);
    }
}

static void a_box_of_the_sure_height_needs_no_score(void **state) {
    (void)state;
    vks_tracker *tracker = create();
    const few_boxes few = {.list.count = 2,
                           .boxes = {{0, 0, 80, 200, .score = 1}, {300, 0, 80, 201, .score = 1}}};
    ASSERT_OK(vks_tracker_step(tracker, NULL, NULL, &few.list, NULL, &test_error));
    assert_int_equal(vks_tracker_get_tracks(tracker)->count, 1);
    assert_int_equal(track_with(tracker, 1)->box.x, 300);
    vks_tracker_destroy(tracker);
}

static void boxes_in_or_around_a_better_one_get_no_id(void **state) {
    (void)state;
    const vks_box whole = {100, 100, 40, 100, .score = 3}, legs = {110, 150, 20, 50, .score = 2},
                  around = {80, 10, 80, 200, .score = 1};
    const few_boxes all = {.list.count = 3, .boxes = {whole, legs, around}};
    for (size_t first = 0; first < all.list.count; first++) {
        const few_boxes none = {0}, one = {.list.count = 1, .boxes = {all.boxes[first]}};
        const few_boxes *const frames[] = {&none, &one, &all, &all, &all};
        vks_tracker *tracker = create();
        for (size_t i = 0; i < COUNT_OF(frames); i++)
            ASSERT_OK(vks_tracker_step(tracker, NULL, NULL, &frames[i]->list, NULL, &test_error));
        assert_int_equal(vks_tracker_get_tracks(tracker)->count, 1);
        assert_memory_equal(&track_with(tracker, 1)->box, &whole, sizeof whole);
        vks_tracker_destroy(tracker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_meet_unseen_and_turn_back_keep_their_ids),
        cmocka_unit_test(a_lost_track_is_unlisted_until_its_own_person_returns),
        cmocka_unit_test(one_who_leaves_passes_no_id_to_a_newcomer),
        cmocka_unit_test(weak_boxes_are_listed_once_they_move_or_score),
        cmocka_unit_test(a_box_of_the_sure_height_needs_no_score),
        cmocka_unit_test(boxes_in_or_around_a_better_one_get_no_id)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
