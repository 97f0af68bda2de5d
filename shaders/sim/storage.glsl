// The particles, for compute shaders.
#define HAS_STORAGE
#include "lib/slice.glsl"
#include "sim/subset.glsl"

// Both functions take any index, so that callers need no `if`: under one, llvmpipe fetches each
// uniform once for every particle.
#ifdef SOFTWARE
// llvmpipe reads and writes storage one number at a time, but vectorises a texture fetch.
layout(std430, binding = 0) restrict buffer Particles {
    dvec2 stored[];
};

uvec4 load_words(uint index) {
    return texelFetch(particle_words, int(min(index, chunk.count - 1u)));
}

void store_words(uint index, uvec4 words) {
    if (index < chunk.count)
        stored[index] = dvec2(packDouble2x32(words.xy), packDouble2x32(words.zw));
}
#else
layout(std430, binding = 0) restrict buffer Particles {
    uvec4 stored[];
};

uvec4 load_words(uint index) {
    return stored[min(index, chunk.count - 1u)];
}

void store_words(uint index, uvec4 words) {
    if (index < chunk.count) stored[index] = words;
}
#endif

// Groups are dispatched in rows, since one axis holds too few.
uint group_number() {
    return slice_first + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
