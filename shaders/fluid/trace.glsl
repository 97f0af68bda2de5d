// Makes the texture of motion.glsl, by the midpoint rule backward over one step.
#include "fluid/grid.glsl"
#include "fluid/params.h"

uniform sampler2D velocity;

vec4 pixel(ivec2 at) {
    float side = cells_a_side(velocity);
    vec2 here = texelFetch(velocity, at, 0).xy;
    here = .5 * (here + vec2(texelFetch(velocity, ivec2(at.x, max(at.y - 1, 0)), 0).x,
                             texelFetch(velocity, ivec2(max(at.x - 1, 0), at.y), 0).y));
    vec2 midway = velocity_at(velocity, vec2(at) - here * side * fluid.seconds * .5);
    return vec4(here, (here - midway) / fluid.seconds) * (side / vec2(cells_of(velocity))).xyxy;
}
