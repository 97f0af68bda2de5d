// What flows into each cell of a block: the source of the pressure.
#include "air/grid.glsl"

float inflow(ivec3 cell) {
    return dot(texelFetch(velocity, cell, 0).xyz - upper_faces(cell), vec3(1));
}

vec4 voxel(ivec3 at) {
    ivec3 cell = at * ivec3(2, 2, 1);
    return vec4(inflow(cell), inflow(cell + ivec3(1, 0, 0)), inflow(cell + ivec3(0, 1, 0)),
                inflow(cell + ivec3(1, 1, 0)));
}
