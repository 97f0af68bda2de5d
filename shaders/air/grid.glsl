// The air's grid is staggered. A texel holds the velocity through its cell's three lower faces, in
// units a second, and in w the heat at the cell's centre. Nothing passes the walls: the lowest
// faces hold zero, and the highest are not stored.
#include "air/params.h"

uniform sampler3D velocity;

// The velocity through a cell's three upper faces.
vec3 upper_faces(ivec3 cell) {
    ivec3 last = textureSize(velocity, 0) - 1, next = min(cell + 1, last);
    return vec3(texelFetch(velocity, ivec3(next.x, cell.yz), 0).x,
                texelFetch(velocity, ivec3(cell.x, next.y, cell.z), 0).y,
                texelFetch(velocity, ivec3(cell.xy, next.z), 0).z) *
           vec3(lessThan(cell, last));
}

vec4 within_walls(vec4 faces, ivec3 cell) {
    return faces * vec4(greaterThan(cell, ivec3(0)), 1);
}

vec3 centre_of(ivec3 cell) {
    return air.corner.xyz + (vec3(cell) + .5) * air.corner.w;
}

// 0 at the walls, rising to 1 across the margin.
float inwardness(ivec3 cell) {
    vec3 gap = vec3(min(cell, textureSize(velocity, 0) - 1 - cell)) * air.corner.w;
    return air.margin > 0. ? min(min(min(gap.x, gap.y), gap.z) / air.margin, 1.) : 1.;
}
