// Stretches a field over a target of another size; with VELOCITY, a staggered one.
#include "fluid/cubic.glsl"
#include "fluid/grid.glsl"
#include "fluid/params.h"

uniform sampler2D field;

vec4 pixel(ivec2 at) {
#ifdef VELOCITY
    ivec2 cells = ivec2(resample.size) - 1;
    vec2 stretch = vec2(cells_of(field)) / vec2(cells);
    vec2 velocity = vec2(velocity_at(field, (vec2(x_face(at, cells)) + vec2(0, .5)) * stretch).x,
                         velocity_at(field, (vec2(y_face(at, cells)) + vec2(.5, 0)) * stretch).y);
    return vec4(within_walls(velocity, at, cells), 0, 0);
#else
    return limited_cubic(field, (vec2(at) + .5) / resample.size * vec2(textureSize(field, 0)) - .5);
#endif
}
