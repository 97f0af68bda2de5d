// Points of the flow's emitter or, with OF_OBSTACLE, of the shape that stands in it.
#include "air/current.glsl"
#include "air/stamping.h"
#include MODEL

// A flat shape reaches this far before and behind itself, so that smoke cannot just pass over it.
const float PRISM_DEPTH = .3;

flat out int slice;

vec3 stamped_point(uint number) {
    vec3 chance = random3(number + hash(stamp.round));
#ifdef OF_OBSTACLE
    vec3 point = emitting_site((float(number) + .5) / stamp.count, chance.xy).position;
    if (FORM == SHAPE_FLAT) point.z += (unit_of(number * GOLDEN) * 2. - 1.) * PRISM_DEPTH;
    return point;
#else
    return birthplace(min(uint(chance.x * float(chunk.count)), chunk.count - 1u), 0.);
#endif
}

void main() {
    vec3 place = stamped_point(uint(gl_VertexID)) * stirring.to_box.xyz;
    gl_Position = vec4(place.xy * 2., 0, 1);
    slice = int(clamp((place.z + .5) * stamp.slices, 0., stamp.slices - 1.));
}
