// Carries the velocity along itself, and adds the brushes' push and the vorticity confinement.
#include "fluid/brush.glsl"
#include "fluid/cubic.glsl"
#include "fluid/grid.glsl"
#include "fluid/motion.glsl"
#include "motion/movement.glsl"

uniform sampler2D velocity, swirl;

// Short sides a second. No drag, however wild, gets past it.
const float TOP_SPEED = 4.;

// `face` lies `shift` from the corner of its cell.
vec2 advected(ivec2 face, vec2 shift) {
    vec2 cells = vec2(cells_of(velocity)), spot = (vec2(face) + shift) / cells;
    vec2 result = limited_cubic(velocity, carry(spot, -fluid.seconds) * cells - shift).zw;
    result += textureLod(swirl, spot, 0.).xy * fluid.confinement * fluid.seconds;
#ifdef MOVEMENT
    vec3 passing = movement_at(spot, fluid.extent);
    result =
        mix(passing.xy * fluid.movement_right.w, result, exp(-GRIP * passing.z * fluid.seconds));
#endif
#ifdef STROKES
    result += push(spot * fluid.extent);
#endif
    return clamp(result * fluid.velocity_kept, -TOP_SPEED, TOP_SPEED);
}

vec4 pixel(ivec2 at) {
    ivec2 cells = cells_of(velocity);
    vec2 result = vec2(advected(x_face(at, cells), vec2(0, .5)).x,
                       advected(y_face(at, cells), vec2(.5, 0)).y);
    return vec4(within_walls(result, at, cells), 0, 0);
}
