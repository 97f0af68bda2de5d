#include "render/splats.h"

#include <cglm/util.h>

// The discs that spread light as far as one pixel does, and as 2x2 pixels do.
static const float one_pixel = 1.41f, four_pixels = 2.83f;

// From this many particles a pixel, a work group's marks overlap enough to pool them. A pool has
// few levels, so an average of colours needs more.
static const double pooling_density = 3;

// Wide marks take several samples, within a budget that follows the frame's size.
static uint samples_for(const Marks *marks, double density) {
    if (marks->is_solid)
        return (uint)glm_pow2(glm_clamp(ceilf(marks->params.diameter / four_pixels - 0.3f), 1, 64));
    double wanted = round(1.5 * glm_pow2(marks->params.diameter / four_pixels));
    double budget = (marks->job->gpu->is_software ? 1 : 8) / density;
    return (uint)CLAMP(MIN(wanted, budget), 1, 4096);
}

// As many levels as keep the sum of all samples under 2^31. Past 2^30 samples that is less than
// one, and rounding by chance keeps the sum near 2^30.
static float levels_for(double samples, bool pools) {
    double levels = MAX(floor(INT32_MAX / samples) - 1, 0x1p30 / samples);
    int most = pools ? UINT16_MAX / POOLED_PARTICLES : UINT16_MAX;
    return (float)MIN(levels, most);
}

void splats_draw(Marks marks, Film *film, bool steps) {
    const ParticleJob *job = marks.job;
    Gpu *gpu = job->gpu;
    double count = (double)job->particles->count;
    double density = count / marks.band.frame.width / marks.band.frame.height;
    bool widens = marks.params.diameter > 1.9f;
    marks.params.narrowest = widens ? four_pixels : one_pixel;
    marks.params.samples = samples_for(&marks, density);
    bool pools = !gpu->is_software && density >= pooling_density * (marks.averages ? 5 : 1) &&
                 marks.params.samples == 1;
    marks.params.levels = levels_for(count * marks.params.samples, pools);
    film_open_tally(film, gpu, marks.band,
                    marks.scale / (marks.params.levels * (float)marks.params.samples), widens);
    gpu_end_stage(gpu, "clear");

    g_autofree char *defines = g_strconcat(
        steps ? "STEPS" : "", pools ? " POOLS" : "", marks.needs_coverage ? " COVERS" : "",
        marks.params.samples > 1 ? " SAMPLES_MANY" : "", marks.is_solid ? " TILES" : "", NULL);
    if (!marks_use(&marks, film,
                   (ProgramParams){.compute = "render/splat.comp", .parts.defines = defines}))
        return;
    gpu_set_storage(1, &film->tally);
    particles_dispatch(job, pools ? POOLED_PARTICLES : SPLAT_GROUP_SIZE, 1);
    gpu_end_stage(gpu, steps ? "step_and_splat" : "splat");
}
