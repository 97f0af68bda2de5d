// Vorticity times the width of a texel, on a grid that is the same however fine the velocity's is.
#include "fluid/grid.glsl"
#include "fluid/params.h"

uniform sampler2D velocity;

vec4 pixel(ivec2 at) {
    vec2 texel = vec2(cells_of(velocity)) / resample.size, place = (vec2(at) + .5) * texel;
    vec2 x = vec2(.5 * texel.x, 0), y = vec2(0, .5 * texel.y);
    return vec4(velocity_at(velocity, place + x).y - velocity_at(velocity, place - x).y -
                velocity_at(velocity, place + y).x + velocity_at(velocity, place - y).x);
}
