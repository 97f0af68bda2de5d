#include "render/splats.h"

#include <cglm/util.h>

// The discs that spread light as far as one pixel does, and as 2x2 pixels do.
static const float one_pixel = 1.41f, four_pixels = 2.83f;

// What may be added to a count that has just been capped.
static const double accumulator_room = UINT32_MAX - ACCUMULATOR_CAP;

// Wide marks take several samples, within a budget that follows the frame's size.
static uint samples_for(const Marks *marks) {
    float widths = marks->params.diameter / four_pixels;
    if (marks->is_solid) return (uint)glm_pow2(glm_clamp(ceilf(widths - 0.3f), 1, 64));
    double wanted = round(1.5 * glm_pow2(widths));
    double budget = marks->job->gpu->tuning->samples_a_pixel / (double)marks->density;
    return (uint)CLAMP(MIN(wanted, budget), MAX(marks->stroke_samples, 1), 4096);
}

// How many particles pool their light, or 0 where too few share a pixel for that to pay. A larger
// pool is faster but has fewer levels, which takes more particles to hide, above all in a picture.
static int pool_for(const Marks *marks) {
    if (!marks->job->gpu->tuning->pools_splats || marks->params.samples > 1) return 0;
    float crowding = marks->density / (marks->is_solid ? 5.F : 1.F);
    return crowding >= 100 ? 4096 : crowding >= 3 ? 2048 : 0;
}

// As many as cannot wrap a count, even if a whole chunk, or a whole pool, lands on one pixel.
static float levels_for(const Marks *marks, int pool) {
    double samples = (double)marks->job->particles->chunks[0].count * marks->params.samples;
    return (float)MIN(floor(accumulator_room / samples), pool ? UINT16_MAX / pool : 4095);
}

static bool use_splats(const Marks *marks, const Film *film, bool steps, int pool) {
    g_autofree char *defines = g_strdup_printf(
        "POOL=%d%s%s%s%s%s%s", pool, pool && marks->is_spread ? " SPREAD" : "",
        steps ? " STEPS" : "", marks->needs_coverage ? " COVERS" : "",
        marks->params.samples > 1 ? " SAMPLES_MANY" : "", marks->is_solid ? " TILES" : "",
        film->widens || marks->is_solid || marks->params.stray == 0 ? "" : " STRAYS");
    gpu_set_storage(1, &film->accumulator);
    return marks_use(marks, film,
                     (ProgramParams){.compute = "render/splat.comp", .parts.defines = defines});
}

static void cap_accumulator(Gpu *gpu, const Film *film) {
    gpu_use(gpu, &(ProgramParams){.compute = "render/accumulator_cap.comp"});
    gpu_dispatch_rows(gpu, film->accumulator.bytes / 16, SPLAT_GROUP_SIZE);
}

void splats_draw(Marks marks, Film *film, bool steps) {
    const ParticleJob *job = marks.job;
    Gpu *gpu = job->gpu;
    if (steps && marks.params.stroke > 0) { // a stroke reads its neighbours
        particles_step(job);
        steps = false;
    }
    bool widens = marks.weave == 0 && marks.params.stroke == 0 && marks.params.diameter > 1.9f;
    marks.params.narrowest = widens ? four_pixels : one_pixel;
    marks.params.samples = samples_for(&marks);
    int pool = pool_for(&marks);
    marks.params.levels = levels_for(&marks, pool);
    float most_a_particle = marks.params.levels * (float)marks.params.samples;
    film_open_accumulator(film, gpu, marks.band, marks.scale / most_a_particle, widens);
    gpu_end_stage(gpu, "clear");

    double added = 0;
    for (int i = 0; i < job->particles->chunk_count; i++) {
        const Chunk *chunk = &job->particles->chunks[i];
        double adding = (double)chunk->count * most_a_particle;
        if (added + adding > accumulator_room) {
            cap_accumulator(gpu, film);
            added = 0;
        }
        if (added == 0 && !use_splats(&marks, film, steps, pool)) return;
        gpu_set_weight(gpu, marks.params.samples);
        gpu_dispatch_rows(gpu, particles_bind(job, chunk, 1, 0),
                          (size_t)(gpu->tuning->runs_every_branch ? SOFTWARE_PARTICLES
                                                                  : MAX(pool, SPLAT_GROUP_SIZE)));
        added += adding;
        glFlush(); // the GPU starts while the CPU prepares what follows
    }
    gpu_end_stage(gpu, steps ? "step_and_splat" : "splat");
}
