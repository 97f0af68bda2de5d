// The staggered grid. Texel (i, j) of a velocity texture holds the flow through the left face of
// cell (i, j) in x and through its bottom face in y, in short sides a second. The texture is one
// larger than the grid each way, for the far walls; the faces that this leaves over repeat their
// neighbours.
//
// A `place` is measured in cells from the bottom left corner of the tank.

ivec2 cells_of(sampler2D velocity) {
    return textureSize(velocity, 0) - 1;
}

float cells_a_side(sampler2D velocity) {
    ivec2 cells = cells_of(velocity);
    return float(min(cells.x, cells.y));
}

// The face whose x velocity texel `at` holds, and the one whose y velocity it holds.
ivec2 x_face(ivec2 at, ivec2 cells) {
    return ivec2(at.x, min(at.y, cells.y - 1));
}

ivec2 y_face(ivec2 at, ivec2 cells) {
    return ivec2(min(at.x, cells.x - 1), at.y);
}

// Nothing flows through a wall.
vec2 within_walls(vec2 velocity, ivec2 at, ivec2 cells) {
    return mix(velocity, vec2(0), equal(at * (cells - at), ivec2(0)));
}

vec2 velocity_at(sampler2D velocity, vec2 place) {
    vec2 size = vec2(textureSize(velocity, 0));
    return vec2(textureLod(velocity, (place + vec2(.5, 0)) / size, 0.).x,
                textureLod(velocity, (place + vec2(0, .5)) / size, 0.).y);
}
