// The source of the pressure: the net flow into each cell of a block.

uniform sampler2D velocity;

float inflow(ivec2 cell) {
    vec2 beyond = vec2(texelFetch(velocity, cell + ivec2(1, 0), 0).x,
                       texelFetch(velocity, cell + ivec2(0, 1), 0).y);
    return dot(texelFetch(velocity, cell, 0).xy - beyond, vec2(1));
}

vec4 pixel(ivec2 at) {
    return vec4(inflow(2 * at), inflow(2 * at + ivec2(1, 0)), inflow(2 * at + ivec2(0, 1)),
                inflow(2 * at + 1));
}
