// The particles, for compute shaders.
#include "sim/particle.glsl"

layout(std430, binding = 0) restrict buffer Particles {
    uvec4 stored[];
};

// Groups are dispatched in rows, since one axis holds too few.
uint group_number() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
