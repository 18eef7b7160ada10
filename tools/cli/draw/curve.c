#include "draw/canvas.h"
#include "draw/figures.h"

#include <math.h>

enum { SIDE = 500, LEFT = 70, TOP = 70, RIGHT = 30, BOTTOM = 70, TEXT = 2, DIVISIONS = 10 };
enum { PAPER = 0xFFFFFF, GRID = 0xE0E0E0, INK = 0x202020, CURVE = 0x1060C0, MARK = 0xD04000 };

static void draw_dot(const cli_image *canvas, double recall, double precision, int32_t radius,
                     uint32_t colour) {
    const int32_t x = LEFT + (int32_t)lround(recall * SIDE);
    const int32_t y = TOP + SIDE - (int32_t)lround(precision * SIDE);
    cli_fill(canvas, (vks_rect){x - radius, y - radius, 2 * radius + 1, 2 * radius + 1}, colour);
}

static void draw_axes(const cli_image *canvas) {
    for (int32_t i = DIVISIONS; i >= 0; i--) {
        const int32_t x = LEFT + i * SIDE / DIVISIONS, y = TOP + SIDE - i * SIDE / DIVISIONS;
        cli_fill(canvas, (vks_rect){x, TOP, 1, SIDE}, i ? GRID : INK);
        cli_fill(canvas, (vks_rect){LEFT, y, SIDE, 1}, i ? GRID : INK);
        if (i % 2)
            continue;
        char text[16];
        (void)snprintf(text, sizeof text, "%.1f", (double)i / DIVISIONS);
        const vks_size size = cli_text_size(text, TEXT);
        cli_draw_text(canvas, x - size.width / 2, TOP + SIDE + 12, text, TEXT, INK);
        cli_draw_text(canvas, LEFT - size.width - 12, y - size.height / 2, text, TEXT, INK);
    }
    cli_draw_text(canvas, 12, TOP - 32, "Precision", TEXT, INK);
    cli_draw_text(canvas, LEFT + (SIDE - cli_text_size("Recall", TEXT).width) / 2, TOP + SIDE + 40,
                  "Recall", TEXT, INK);
}

static void draw_line(const cli_image *canvas, const vks_evaluation *evaluation) {
    double recall = 0, precision = 0;
    for (size_t i = 0, found = 0; i < evaluation->detection_count; i++) {
        found += evaluation->detections[i].correct;
        const double next_recall = (double)found / (double)evaluation->object_count;
        const double next_precision = (double)found / (double)(i + 1);
        if (i == 0)
            precision = next_precision;
        const double across = next_recall - recall, up = next_precision - precision;
        const int steps = 1 + (int)(SIDE * fmax(across, fabs(up)));
        for (int step = 0; step <= steps; step++)
            draw_dot(canvas, recall + across * step / steps, precision + up * step / steps, 1,
                     CURVE);
        recall = next_recall;
        precision = next_precision;
    }
}

cli_exit cli_draw_curve(const vks_evaluation *evaluation, const char *path) {
    cli_image canvas;
    vks_error error;
    if (cli_image_create(&canvas, LEFT + SIDE + RIGHT, TOP + SIDE + BOTTOM, 3, &error) != VKS_OK)
        return cli_fail(path, &error);
    cli_fill(&canvas, (vks_rect){0, 0, canvas.width, canvas.height}, PAPER);
    draw_axes(&canvas);
    draw_line(&canvas, evaluation);
    draw_dot(&canvas, evaluation->recall, evaluation->precision, 5, MARK);
    char text[64];
    (void)snprintf(text, sizeof text, "AP %.3f", evaluation->average_precision);
    cli_draw_text(&canvas, LEFT + 150, 20, text, TEXT, CURVE);
    (void)snprintf(text, sizeof text, "Threshold %.3g", (double)evaluation->threshold);
    cli_fill(&canvas, (vks_rect){LEFT + 290, 22, 11, 11}, MARK);
    cli_draw_text(&canvas, LEFT + 310, 20, text, TEXT, MARK);
    const cli_exit status = cli_image_save(&canvas, path);
    cli_image_free(&canvas);
    return status;
}
