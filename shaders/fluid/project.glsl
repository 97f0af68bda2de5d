// Takes the pressure's gradient from the velocity, which leaves it free of divergence (xy).
//
// That alone would bleed energy from every turn that the flow makes. So what the next step carries
// along (zw) is pushed past the projection, as in the advection-reflection method of Zehnder,
// Narain and Thomaszewski: half of the pressure then acts before the move and half after it.
#include "fluid/blocks.glsl"
#include "fluid/grid.glsl"

uniform sampler2D velocity, pressure;

// At 1, a brush's push would ring for ever.
const float REFLECTION = .8;

float pressure_at(ivec2 cell) {
    cell = clamp(cell, ivec2(0), cells_of(velocity) - 1);
    return block_cell(texelFetch(pressure, cell >> 1, 0), cell);
}

vec4 pixel(ivec2 at) {
    vec2 gradient =
        pressure_at(at) - vec2(pressure_at(at - ivec2(1, 0)), pressure_at(at - ivec2(0, 1)));
    vec2 projected = texelFetch(velocity, at, 0).xy - gradient;
    return vec4(projected, projected - REFLECTION * gradient);
}
