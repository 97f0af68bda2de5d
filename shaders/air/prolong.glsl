// Interpolates the coarse pressure linearly. A block of the fine grid lies in one coarse cell.
#include "air/blocks.glsl"

uniform sampler3D field;

// Along one axis, how the two cells of the nearer coarse block, and of the other, enter the block.
mat2 nearer(int at) {
    return (at & 1) == 0 ? mat2(.75, .75, 0, .25) : mat2(.25, 0, .75, .75);
}

mat2 other(int at) {
    return (at & 1) == 0 ? mat2(0, 0, .25, 0) : mat2(0, .25, 0, 0);
}

vec4 voxel(ivec3 at) {
    ivec3 near = at >> 1, far = near + (at & 1) * 2 - 1;
#define COARSE(i, j)                                                                               \
    mat2(mix(block_at(field, ivec3(i.x, j.y, near.z)), block_at(field, ivec3(i.x, j.y, far.z)),    \
             .25))
    mat2 near_row = nearer(at.x) * COARSE(near, near) + other(at.x) * COARSE(far, near);
    mat2 far_row = nearer(at.x) * COARSE(near, far) + other(at.x) * COARSE(far, far);
    return vec4(near_row * transpose(nearer(at.y)) + far_row * transpose(other(at.y)));
}
