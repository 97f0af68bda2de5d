#include "render/sprites.h"

#include <math.h>

// Any narrower, and a disc can fall between the centres of pixels.
static const float narrowest = 1.6f;

// Half floats blend twice as fast, but a sum stalls at about a thousand times its addend. They
// serve only for glow, and only where that is a hundred layers or more, which is long since white.
static GLenum format_for(const Marks *marks) {
    float width = fmaxf(marks->params.diameter, narrowest);
    float addend = marks->scale * marks->params.gain / (width * width * (float)G_PI / 8);
    return !marks->needs_coverage && addend >= 0.1f ? GL_RGBA16F : GL_RGBA32F;
}

void sprites_draw(Marks marks, Film *film) {
    const ParticleJob *job = marks.job;
    Gpu *gpu = job->gpu;
    film_open_light(film, gpu, marks.band, marks.scale, format_for(&marks));
    marks.params.narrowest = narrowest;
    // A streak can make a point twice as wide again.
    marks.params.widest =
        fminf(fmaxf(marks.params.diameter, narrowest) * 4, gpu->largest_point / 2);
    if (!marks_use(
            &marks, film,
            (ProgramParams){.vertex = "render/sprite.vert", .fragment = "render/sprite.frag"}))
        return;
    gpu_set_weight(gpu, marks.params.diameter * marks.params.diameter);
    particles_add_points(job, 1);
    gpu_end_stage(gpu, "sprites");
}
