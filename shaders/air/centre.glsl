// The air as particles meet it: the velocity and heat at each cell's centre, which one filtered
// fetch can read. It fades to nothing at the walls.
#include "air/solid.glsl"

vec4 voxel(ivec3 at) {
    vec4 texel = texelFetch(velocity, at, 0);
    float share = openness_of(at) * min(2. * inwardness(at), 1.);
    return vec4(.5 * (texel.xyz + upper_faces(at)) * share, texel.w);
}
