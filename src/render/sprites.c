#include "render/sprites.h"

#include <math.h>

// Any narrower, and a disc can fall between the centres of pixels.
static const float narrowest = 1.6f;

// A draw of more takes a slow rasteriser long enough to have the GPU reset.
enum { LONGEST_DRAW = 1 << 22 };

void sprites_draw(Marks marks, Film *film) {
    const ParticleJob *job = marks.job;
    Gpu *gpu = job->gpu;
    film_open_light(film, gpu, marks.band, marks.scale, false);
    marks.params.narrowest = narrowest;
    // A streak can make a point twice as wide again.
    marks.params.widest =
        fminf(fmaxf(marks.params.diameter, narrowest) * 3, gpu->largest_point / 2);
    if (!marks_use(
            &marks, film,
            (ProgramParams){.vertex = "render/sprite.vert", .fragment = "render/sprite.frag"}))
        return;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = 0; i < job->particles->chunk_count; i++) {
        size_t count = particles_bind(job, &job->particles->chunks[i], 1, 0);
        for (size_t first = 0; first < count; first += LONGEST_DRAW) {
            glDrawArrays(GL_POINTS, (GLint)first, (GLsizei)MIN(count - first, LONGEST_DRAW));
            if (count > LONGEST_DRAW) glFlush();
        }
    }
    glDisable(GL_BLEND);
    gpu_end_stage(gpu, "sprites");
}
