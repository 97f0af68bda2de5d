// The pressure solver keeps two by two cells in a texel, bottom row first: a block.

vec4 block_flip(vec4 block, bvec2 flips) {
    block = flips.x ? block.yxwz : block;
    return flips.y ? block.zwxy : block;
}

// Beyond a wall lies the field's mirror image, which is what lets nothing flow through it.
// `flips` mirrors the block once more.
vec4 block_at(sampler2D field, ivec2 at, bvec2 flips) {
    ivec2 inside = min(max(at, -1 - at), 2 * textureSize(field, 0) - 1 - at);
    return block_flip(texelFetch(field, inside, 0), notEqual(notEqual(inside, at), flips));
}

vec4 block_at(sampler2D field, ivec2 at) {
    return block_at(field, at, bvec2(false));
}

float block_cell(vec4 block, ivec2 cell) {
    vec2 row = (cell.y & 1) == 0 ? block.xy : block.zw;
    return (cell.x & 1) == 0 ? row.x : row.y;
}
