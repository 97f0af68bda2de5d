// A particle's next 16 bytes: a step on or, with STARTS, RESPAWNS or RESAMPLES, its first.
#include MODEL
#include "sim/rings.glsl"

uvec4 updated(uvec4 words, uint index) {
#ifdef STARTS
    return particle_pack(particle_start(index));
#elif defined(RESPAWNS)
    return particle_pack(particle_respawn(particle_unpack(words), index));
#elif defined(RESAMPLES)
    return particle_pack(particle_resample(particle_unpack(words), index));
#else
    return particle_pack(particle_advance(particle_unpack(words), index));
#endif
}
