// Each slice of the pressure's fields is in blocks, as in the 2D fluid.
#include "fluid/blocks.glsl"

// For at most one block beyond a wall.
vec4 block_at(sampler3D field, ivec3 at) {
    ivec3 inside = clamp(at, ivec3(0), textureSize(field, 0) - 1);
    return block_flip(texelFetch(field, inside, 0), notEqual(inside.xy, at.xy));
}
