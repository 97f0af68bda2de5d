// The floor and the obstacle. The air in them is stopped at each step, and pressure then leads the
// rest around.
#include "air/grid.glsl"

uniform sampler3D obstacle;

// From 0 in a solid cell to 1 in a free one.
float openness_of(ivec3 cell) {
    float open = clamp((centre_of(cell).y - air.floor) / air.corner.w + .5, 0., 1.);
#ifdef OBSTACLE
    open *= 1. - air.solidity * texelFetch(obstacle, max(cell, 0), 0).r;
#endif
    return open;
}

vec3 open_faces(ivec3 cell) {
    return min(vec3(openness_of(cell - ivec3(1, 0, 0)), openness_of(cell - ivec3(0, 1, 0)),
                    openness_of(cell - ivec3(0, 0, 1))),
               openness_of(cell));
}
