// Marks the cells of the air that the flow's emitter, or its obstacle, lies in.
#pragma once

#include "gpu/volume_pass.h"
#include "sim/particles.h"

typedef enum { STAMP_EMITTER, STAMP_OBSTACLE } StampKind;

// Makes `mask` 1 in those cells and 0 in the others. It takes a random sample, which differs with
// `round`: an emitter's is sparse, and its flicker is what makes a plume billow.
void stamp(const ParticleJob *job, StampKind kind, uint32_t round, Size3 cells, Texture *mask);
