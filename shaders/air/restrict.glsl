// Takes the source to the coarse grid, with weights of 1, 3, 3, 1 along each axis.
#include "air/blocks.glsl"

uniform sampler3D field;

// Four blocks in a line become one. Each has its first two cells along the line in xy.
vec4 halved(vec4 a, vec4 b, vec4 c, vec4 d) {
    return vec4(a.zw + 3. * (b.xy + b.zw) + c.xy, b.zw + 3. * (c.xy + c.zw) + d.xy) / 8.;
}

vec4 row_at(ivec3 at) {
    const ivec3 x = ivec3(1, 0, 0);
    return halved(block_at(field, at - x).xzyw, block_at(field, at).xzyw,
                  block_at(field, at + x).xzyw, block_at(field, at + 2 * x).xzyw)
        .xzyw;
}

vec4 slice_at(ivec3 at) {
    const ivec3 y = ivec3(0, 1, 0);
    return halved(row_at(at - y), row_at(at), row_at(at + y), row_at(at + 2 * y));
}

vec4 voxel(ivec3 at) {
    vec4 sum = vec4(0);
    for (int z = -1; z <= 2; z++)
        sum += slice_at(2 * at + ivec3(0, 0, z)) * (z == 0 || z == 1 ? .375 : .125);
    return sum;
}
