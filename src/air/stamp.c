#include "air/stamp.h"

#include "air/stamping.h"

void stamp(const ParticleJob *job, StampKind kind, uint32_t round, Size3 cells, Texture *mask) {
    Gpu *gpu = job->gpu;
    if (mask->depth != cells.depth) {
        texture_destroy(gpu, mask);
        *mask = volume_create(gpu, GL_R8, cells);
    }
    int points = cells.depth * cells.depth * (kind == STAMP_OBSTACLE ? cells.depth / 2 : 1);
    texture_clear(gpu, mask);
    ProgramParams program = {.vertex = "air/stamp.vert",
                             .geometry = "air/stamp.geom",
                             .fragment = "air/stamp.frag",
                             .parts.defines = kind == STAMP_OBSTACLE ? "OF_OBSTACLE" : NULL};
    if (!particles_use(job, program)) return;
    particles_bind(job, &job->particles->chunks[0], 1, 0);
    glDisableVertexAttribArray(0); // there may be more points than particles
    gpu_set_block(gpu, StampParams, (&(StampParams){round, (float)points, (float)cells.depth}));
    gpu_draw(gpu, GL_POINTS, (size_t)points, 1);
}
