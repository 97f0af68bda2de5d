// The particles: 16 bytes each, on the GPU alone, in as many buffers as the driver's limits need.
#pragma once

#include "air/current.h"
#include "gpu/program.h"
#include "lib/camera.h"
#include "sim/params.h"

enum { PARTICLE_BYTES = 16 };

typedef struct {
    Buffer buffer;
    Texture words; // the buffer, as a usamplerBuffer
    size_t first, count;
} Chunk;

// Zero is an empty set.
typedef struct {
    size_t count;
    size_t chunk_capacity; // a power of two; all chunks but the last are full
    int chunk_count;
    Chunk *chunks;
    Buffer spare; // transform feedback cannot write the buffer that it reads
} Particles;

// What moves and colours particles.
typedef struct {
    // `model` defines the functions of shaders/sim/particle.glsl.
    SourceParts source;
    // Optional. Gives the program in use the model's own blocks and textures, before each chunk.
    void (*bind)(void *context, Gpu *gpu, const Chunk *chunk);
    void *context;
    // Optional: the only particles that particle_respawn may replace in this step. The range wraps.
    size_t first_birth, births;
    bool has_obstacle; // it binds a shape that the air must go around
    bool resamples;    // it defines particle_resample
} ParticleModel;

// Everything that a shader needs to step or show particles.
typedef struct {
    Gpu *gpu;
    Particles *particles;
    ParticleModel model;
    CameraParams camera;
    StepParams step;
    CurrentParams current;
    const Texture *air; // NULL while it is at rest
    bool expects_air;   // a pointer is near
    const Texture *palette;
    uint32_t seed;
} ParticleJob;

// Their state is undefined until particles_start. A count that cannot fit fails at once.
bool particles_create(Particles *particles, Gpu *gpu, size_t count, GError **error);
void particles_destroy(Particles *particles, Gpu *gpu);

// Fails, with the count that would, unless `count` fits in place of `replaced` particles.
bool particles_fit(const Gpu *gpu, size_t count, size_t replaced, GError **error);

// Whether the driver accepts a model.
bool particles_can_step(Gpu *gpu, SourceParts model, GError **error);

void particles_start(const ParticleJob *job);

// Starts the particles where `earlier` ones of the same moment have got to, if the model can and
// those are enough to go by; else as particles_start does.
void particles_resample(const ParticleJob *job, const Particles *earlier);

// A step is these two in turn. The splat renderer can stand in for the second.
void particles_respawn(const ParticleJob *job);
void particles_step(const ParticleJob *job);

// Uses `program` around the job's model, with the inputs that all chunks share.
bool particles_use(const ParticleJob *job, ProgramParams program);

// Binds a chunk as storage, as vertex attribute 0 and as `particle_words`, for a pass that visits
// every `stride`-th particle from `offset`. Returns how many that is.
size_t particles_bind(const ParticleJob *job, const Chunk *chunk, size_t stride, size_t offset);

// Runs the compute program in use over every `stride`-th particle, `group_size` to a group.
void particles_dispatch(const ParticleJob *job, size_t group_size, size_t stride);

// Draws every `stride`-th particle with the program in use, as points that add their light.
void particles_add_points(const ParticleJob *job, size_t stride);

// A stride that visits at most about `most` particles and does not beat against their lattice.
size_t particles_stride(const Particles *particles, size_t most);
