// One weighted Jacobi sweep over the pressure.
#include "air/blocks.glsl"
#include "air/params.h"

uniform sampler3D field, source;

vec4 voxel(ivec3 at) {
    const ivec3 x = ivec3(1, 0, 0), y = ivec3(0, 1, 0), z = ivec3(0, 0, 1);
    vec4 own = texelFetch(field, at, 0);
    vec4 around = own.yxwz + own.zwxy + block_at(field, at - z) + block_at(field, at + z) +
                  vec4(block_at(field, at - x).yw, block_at(field, at + x).xz).xzyw +
                  vec4(block_at(field, at - y).zw, block_at(field, at + y).xy);
    return own + sweep.weight * (texelFetch(source, at, 0) + around - 6. * own);
}
