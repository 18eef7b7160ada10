#include "tasks/background.h"

#include "track/shape.h"

enum { COLUMNS = VKS_BACKGROUND_COLUMNS, ROWS = VKS_BACKGROUND_POINTS / COLUMNS };

/* In grey levels. A window that changed more has been covered, or was not found. */
static const float most_error = 15;
/* The fit is repeated, each time with less weight for points that are further than this share of
 * the frame's diagonal from it, and then that share is halved. So the largest group wins. */
static const double first_tolerance = 0.128;
enum { ROUNDS = 8 };
/* The fit counts if this many points, and this share of those followed, lie this near to it. */
enum { LEAST_AGREEING = 8 };
static const double least_share = 0.4, agreement = 0.005;
/* No camera zooms by more in one frame. */
static const double most_growth = 0.25;

typedef struct sample {
    vks_vector place, shift; /* The place is from the frame's centre. */
} sample;

typedef struct motion {
    vks_vector shift;
    double growth;
} motion;

static bool is_on_track(const vks_tracking *tracking, float x, float y) {
    for (const vks_timed_track *at = tracking->tracks; at < tracking->tracks + tracking->count;
         at++)
        if (x >= at->x && x <= at->x + at->width && y >= at->y && y <= at->y + at->height)
            return true;
    return false;
}

void vks_pick_background(const vks_tracking *tracking, vks_background *background) {
    const vks_size frame = tracking->frame_size;
    uint32_t count = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float x = (float)((column + 0.5) * frame.width / COLUMNS),
                        y = (float)((row + 0.5) * frame.height / ROWS);
            if (!is_on_track(tracking, x, y))
                background->points[count++] = (vks_keypoint){x, y, .size = 1, .angle = -1};
        }
    }
    background->list = (vks_keypoint_list){.count = count, .found = count};
}

static double squared_miss(const sample *point, motion fit) {
    const double x = point->shift.x - fit.shift.x - fit.growth * point->place.x,
                 y = point->shift.y - fit.shift.y - fit.growth * point->place.y;
    return x * x + y * y;
}

/* Least squares, with Geman and McClure's weights. */
static motion refit(const sample *samples, size_t count, motion fit, double tolerance) {
    double total = 0, spread = 0, outwards = 0;
    sample sum = {0};
    for (const sample *at = samples; at < samples + count; at++) {
        const double weight = pow(1 + squared_miss(at, fit) / (tolerance * tolerance), -2);
        total += weight;
        sum = (sample){{sum.place.x + weight * at->place.x, sum.place.y + weight * at->place.y},
                       {sum.shift.x + weight * at->shift.x, sum.shift.y + weight * at->shift.y}};
        spread += weight * (at->place.x * at->place.x + at->place.y * at->place.y);
        outwards += weight * (at->place.x * at->shift.x + at->place.y * at->shift.y);
    }
    spread -= (sum.place.x * sum.place.x + sum.place.y * sum.place.y) / total;
    outwards -= (sum.place.x * sum.shift.x + sum.place.y * sum.shift.y) / total;
    const double growth = spread > 1 ? outwards / spread : 0;
    return (motion){{(sum.shift.x - growth * sum.place.x) / total,
                     (sum.shift.y - growth * sum.place.y) / total},
                    growth};
}

bool vks_fit_camera(const vks_background *background, const vks_keypoint *moved,
                    const vks_flow *flows, vks_size frame, vks_camera_move *move) {
    sample samples[VKS_BACKGROUND_POINTS];
    size_t count = 0, agreeing = 0;
    for (uint32_t i = 0; i < background->list.count; i++) {
        const vks_keypoint from = background->points[i];
        if (flows[i].tracked && flows[i].error <= most_error)
            samples[count++] = (sample){{from.x - frame.width / 2.0, from.y - frame.height / 2.0},
                                        {moved[i].x - from.x, moved[i].y - from.y}};
    }
    if (count < LEAST_AGREEING)
        return false;
    const double diagonal = hypot(frame.width, frame.height);
    motion fit = {0};
    for (int round = 0; round < ROUNDS; round++)
        fit = refit(samples, count, fit, ldexp(first_tolerance * diagonal, -round));
    for (size_t i = 0; i < count; i++)
        agreeing += sqrt(squared_miss(&samples[i], fit)) <= agreement * diagonal;
    *move =
        (vks_camera_move){fit.shift.x / frame.width, fit.shift.y / frame.height, 1 + fit.growth};
    return agreeing >= LEAST_AGREEING && (double)agreeing >= least_share * (double)count &&
           fabs(fit.growth) <= most_growth;
}
