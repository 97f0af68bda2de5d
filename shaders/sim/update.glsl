// A particle's next 16 bytes: a step on or, with STARTS or BEARS, its first.
#include MODEL

uvec4 updated(uvec4 words, uint index) {
#ifdef STARTS
    return particle_pack(particle_start(index));
#elif defined(BEARS)
    return particle_pack(particle_bear(particle_unpack(words), index));
#else
    return particle_pack(particle_step(particle_unpack(words), index));
#endif
}
