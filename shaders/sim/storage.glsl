// The particles, for compute shaders.
#include "sim/subset.glsl"

layout(std430, binding = 0) restrict buffer Particles {
    uvec4 stored[];
};

uvec4 load_words(uint index) {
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
