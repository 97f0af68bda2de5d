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
    vec2 bend = here - midway;

    // A parabola leaves the circle that it touches, which would fling things out of vortices.
    // Shortening both terms as the series of sine and cosine do ends the step on the circle.
    float turn = 2. * (here.x * bend.y - here.y * bend.x) / (dot(here, here) + 1e-12);
    vec2 shortening = 1. - min(turn * turn, 3.) / vec2(6, 12);
    return vec4(here, bend / fluid.seconds) * shortening.xxyy *
           (side / vec2(cells_of(velocity))).xyxy;
}
