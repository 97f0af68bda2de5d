// Takes the divergence out of the velocity, and gives it half of the coming step's pressure ahead.
//
// That makes the scheme a leapfrog. Air that coasted straight and was only bent back afterwards
// would lose some of its swirl in every step.
#include "air/grid.glsl"
#include "fluid/blocks.glsl"

uniform sampler3D standing, correction;

float pressure_at(ivec3 cell) {
    cell = max(cell, 0);
    ivec3 at = cell >> ivec3(1, 1, 0);
    return block_cell(texelFetch(correction, at, 0) + .5 * air.coming * texelFetch(standing, at, 0),
                      cell.xy);
}

vec4 voxel(ivec3 at) {
    vec3 lower = vec3(pressure_at(at - ivec3(1, 0, 0)), pressure_at(at - ivec3(0, 1, 0)),
                      pressure_at(at - ivec3(0, 0, 1)));
    return texelFetch(velocity, at, 0) + vec4(lower - pressure_at(at), 0);
}
