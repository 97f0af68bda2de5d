// The standing pressure, per second: the half that the last kick gave ahead, and what the
// projection has now found missing. A short step's findings are not stretched over a long one.
#include "air/params.h"

uniform sampler3D standing, correction;

vec4 voxel(ivec3 at) {
    vec4 before = texelFetch(standing, at, 0);
    vec4 missing = texelFetch(correction, at, 0) - .5 * air.seconds * before;
    float seconds = max(air.seconds, air.coming);
    return seconds > 0. ? before + missing / seconds : before;
}
