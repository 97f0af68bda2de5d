// Brings particles to the CPU, through a buffer of fixed size.
#pragma once

#include "sim/particles.h"

typedef struct {
    float position[3], velocity[3];
    uint8_t colour[4]; // sRGB, and the opacity that the particle has now
} ParticleRecord;

// Receives the particles a batch at a time. Returning false stops the reading.
typedef bool (*ParticleSink)(void *context, const ParticleRecord *records, size_t count);

void particles_read(const ParticleJob *job, ParticleSink sink, void *context);
