#include "render/threads.h"

#include <cglm/util.h>

// Particles to a pixel, between which the weave gives way to plain marks.
static const float dense = 12, densest = 45;

// Samples to a pixel of line: the fewest that leave it unbroken, and enough to leave it smooth.
static const float unbroken = 2, smooth = 16;

// In pixels, of the marks that are the largest or well out of focus.
static float widest_mark(const Marks *marks) {
    const MarkParams *params = &marks->params;
    return hypotf(params->diameter * (1 + 2 * params->variation), params->aperture * 0.3f);
}

// Wide marks scatter their light by chance, which is grainy at any count.
static bool is_scattered(const Marks *marks) {
    return widest_mark(marks) > 4;
}

static void plan_weave(Marks *marks) {
    float sparseness = glm_percentc(logf(densest), logf(dense), logf(marks->density));
    float widest = widest_mark(marks);
    marks->weave = is_scattered(marks) ? 1 : sparseness;
    marks->side_rows = widest > 24 ? 2 : widest > 8 || marks->averages ? 1 : 0;
    marks->params.stray *= 1 - marks->weave; // the weave does as much for a fold's edge
    // Sprites draw in to single pixels, so that splats can take over without a step.
    float count = (float)marks->job->particles->count;
    marks->params.snap = is_scattered(marks) ? 0 : glm_percentc(0.5f, 1, count / MOST_SPRITES);
}

// False if the gaps are too long to be bridged.
static bool plan_lines(Marks *marks, const DrawStyle *style, bool splats) {
    const ParticleJob *job = marks->job;
    float gap = style->lines / (float)job->particles->count;
    float pixels =
        gap * style->line_length * marks->params.pixels * camera_magnification(&job->camera);
    float budget = 2 * (float)job->gpu->tuning->samples_a_pixel / marks->density;
    float most = splats ? glm_clamp(floorf(budget), 1, 12) : 18;
    if (pixels * unbroken > most) return false;

    float samples = glm_clamp(ceilf(pixels * smooth), 1, most);
    marks->params.stray *= fminf(samples / (pixels * smooth), 1); // few would stray as specks
    if (samples == 1) return true;
    // Short sprites can afford to overlap, which evens them out.
    marks->params.stroke = !splats && pixels < 2 ? 2 * gap : gap;
    marks->stroke_samples = (uint)samples;
    return true;
}

void threads_plan(Marks *marks, const DrawStyle *style, bool splats) {
    if (style->lines == 0 || is_scattered(marks) || !plan_lines(marks, style, splats))
        plan_weave(marks);
}
