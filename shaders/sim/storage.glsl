// The particles, for compute shaders.
#include "sim/subset.glsl"

layout(std430, binding = 0) restrict buffer Particles {
    uvec4 stored[];
};

// Takes any index, so that callers need guard only what they write: under an `if`, llvmpipe fetches
// each uniform once for every particle.
uvec4 load_words(uint index) {
    index = min(index, chunk.count - 1u);
#ifdef SOFTWARE
    return texelFetch(particle_words, int(index)); // llvmpipe vectorises this, and not the other
#else
    return stored[index];
#endif
}

// Groups are dispatched in rows, since one axis holds too few.
uint group_number() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
