// The flow's current, as it reaches particles that have left a shape.
#include "shapes/params.h"
#include "sim/noise.glsl"

// The eddies at a speed of `swirl`, and a share of the wind. A little of the eddies is turned
// aside: that part has divergence, and gathers smoke into threads.
vec3 current_at(vec3 position, float earlier, float swirl, float windage) {
    vec3 eddies = flow_velocity(position, earlier);
#ifndef USER_FIELD
    eddies += .55 * eddies.yzx;
#endif
    // It dies away far outside the view, before a particle can reach the end of its range.
    return (eddies * swirl + shapes.wind.xyz * windage) *
           clamp(2. - dot(position, position) / 16., 0., 1.);
}
