// Takes the air to a finer or coarser grid.
#include "air/params.h"

uniform sampler3D current;

vec4 old_air(ivec3 cell, vec3 offset) {
    return textureLod(current, (vec3(cell) + offset) * regrid.ratio / vec3(textureSize(current, 0)),
                      0.);
}

vec4 voxel(ivec3 at) {
    return vec4(old_air(at, vec3(0, .5, .5)).x, old_air(at, vec3(.5, 0, .5)).y,
                old_air(at, vec3(.5, .5, 0)).z, old_air(at, vec3(.5)).w);
}
