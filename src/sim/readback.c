#include "sim/readback.h"

enum { BATCH_ROWS = 256, BATCH = BATCH_ROWS * RECORD_WIDTH / 2 };

// As shaders/sim/record.glsl writes it.
typedef struct {
    float position[3], colour, velocity[3], opacity;
} Texels;

static ParticleRecord record_of(const Texels *texels) {
    uint32_t colour = (uint32_t)texels->colour;
    ParticleRecord record = {.colour = {(uint8_t)colour, (uint8_t)(colour >> 8),
                                        (uint8_t)(colour >> 16),
                                        (uint8_t)(texels->opacity * 255 + 0.5f)}};
    memcpy(record.position, texels->position, sizeof record.position);
    memcpy(record.velocity, texels->velocity, sizeof record.velocity);
    return record;
}

void particles_read(const ParticleJob *job, ParticleSink sink, void *context) {
    Gpu *gpu = job->gpu;
    Texture batch = texture_create(gpu, GL_RGBA32F, (Size){RECORD_WIDTH, BATCH_ROWS});
    Texels *texels = g_new(Texels, BATCH);
    ParticleRecord *records = g_new(ParticleRecord, BATCH);
    bool goes_on = particles_use(job, gpu_pass_program(gpu, "sim/record.glsl"));
    for (int i = 0; goes_on && i < job->particles->chunk_count; i++) {
        const Chunk *chunk = &job->particles->chunks[i];
        for (size_t offset = 0; goes_on && offset < chunk->count; offset += BATCH) {
            size_t left = particles_bind(job, chunk, 1, offset), count = MIN(left, BATCH);
            gpu_run_pass(gpu, &batch);
            texture_read(gpu, &batch, GL_FLOAT, texels);
            for (size_t n = 0; n < count; n++) records[n] = record_of(&texels[n]);
            goes_on = sink(context, records, count);
        }
    }
    g_free(records);
    g_free(texels);
    texture_destroy(gpu, &batch);
}
