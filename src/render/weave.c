#include "render/weave.h"

#include <math.h>

// Particles to a pixel: the fewest that the weave can reach across.
static const double sparsest = 0.35;

enum { CELL_PIXELS = WEAVE_CELL * WEAVE_CELL, NOTES_A_CELL = 2 };

// More could wrap a count, if they fell into one cell.
static const size_t most_notes = UINT32_MAX / SURVEY_LEVELS;

Size weave_film_size(Size frame, size_t count) {
    double pixels = fmax((double)count, WIDEST_COUNT) / sparsest;
    double scale = fmin(sqrt(pixels / frame.width / frame.height), 1);
    return (Size){(int)ceil(frame.width * scale), (int)ceil(frame.height * scale)};
}

// Afterwards, the survey's scale brings its sums to particles a pixel.
static void take_survey(Film *survey, const Marks *marks, Size cells, size_t stride) {
    const ParticleJob *job = marks->job;
    Gpu *gpu = job->gpu;
    Band band = {.frame = cells, .rows = cells.height};
    float scale = (float)stride / marks->params.gain / CELL_PIXELS;
    ProgramParams program = {.vertex = "render/survey.vert", .fragment = "render/survey.frag"};
    if (gpu->has_compute) {
        film_open_accumulator(survey, gpu, band, scale / SURVEY_LEVELS, false);
        gpu_set_storage(1, &survey->accumulator);
        program =
            (ProgramParams){.compute = "render/survey.comp", .parts.defines = "POOL=0 COVERS"};
    } else {
        film_open_light(survey, gpu, band, scale, GL_RGBA32F);
    }
    if (!marks_use(marks, &(Film){.band = marks->band}, program)) return;
    gpu_set_block(gpu, WeaveParams,
                  (&(WeaveParams){.cells = {(float)cells.width, (float)cells.height}}));
    if (gpu->has_compute)
        particles_dispatch(job, SURVEY_GROUP_SIZE, stride);
    else
        particles_add_points(job, stride);
}

// Where fetches are slow, one texel has to stand for the four around a place.
static void ensure_sampled(Gpu *gpu, Texture *texture, Size size) {
    if (texture_ensure(gpu, texture, gpu->tuning->filtered_format, size) &&
        gpu->tuning->fetches_slowly)
        texture_drop_filter(texture);
}

static void draw_map(Film *film, Film *survey, const Marks *marks) {
    Gpu *gpu = marks->job->gpu;
    Size frame = marks->band.frame;
    Size cells = {(int)groups_for((size_t)frame.width, WEAVE_CELL),
                  (int)groups_for((size_t)marks->band.rows, WEAVE_CELL)};
    size_t notes =
        NOTES_A_CELL * groups_for((size_t)frame.width * (size_t)frame.height, CELL_PIXELS);
    size_t stride = particles_stride(marks->job->particles, MIN(notes, most_notes));
    take_survey(survey, marks, cells, stride);

    WeaveParams params = {
        .widest = (float)(marks->side_rows + 1) * WEAVE_BLOCK,
        .note = (float)stride / CELL_PIXELS,
        .strength = marks->weave,
    };
    ensure_sampled(gpu, &film->weave_map, cells);
    film_use_pass(survey, gpu, "render/weave_map.glsl", "", NULL);
    gpu_set_block(gpu, WeaveParams, &params);
    gpu_run_pass(gpu, &film->weave_map);
    gpu_end_stage(gpu, "survey");
}

void weave_film(Film *film, Film *survey, const Marks *marks) {
    Gpu *gpu = marks->job->gpu;
    draw_map(film, survey, marks);
    ensure_sampled(gpu, &film->blocks, band_size(marks->band));
    film_use_pass(film, gpu, "render/weave_blocks.glsl", marks->side_rows ? "SQUARE=1" : "SQUARE=0",
                  NULL);
    gpu_run_pass(gpu, &film->blocks);
    film->source = FILM_BLOCKS;
    film->side_rows = marks->side_rows;
    film->scale = 1;
    gpu_end_stage(gpu, "weave");
}
