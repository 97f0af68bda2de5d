// Reads any particle of the chunk, in any kind of shader.
#include "sim/particle.glsl"

uniform usamplerBuffer particle_words;

// The index of the n-th particle that a pass visits.
uint subset_index(uint n) {
    return chunk.offset + n * chunk.stride;
}

uvec4 load_words(uint index);

Particle particle_at(uint index) {
#ifdef HAS_STORAGE
    return particle_unpack(load_words(index));
#else
    return particle_unpack(texelFetch(particle_words, int(index)));
#endif
}
