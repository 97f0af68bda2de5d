// A tank that has been swirling for a while, in one pass for the dye and one for the VELOCITY.
#include "fluid/brush.glsl"
#include "fluid/grid.glsl"

// Radians a second around a vortex's centre.
float spin_at(vec4 vortex, vec2 offset) {
    float squared = dot(offset, offset) / (vortex.z * vortex.z);
    return vortex.w * exp(-.12 * squared) / (1. + squared);
}

vec2 flow_at(vec2 point) {
    vec2 sum = vec2(0);
    for (int i = 0; i < vortices.count; i++) {
        vec2 offset = point - vortices.each[i].xy;
        sum += vec2(-offset.y, offset.x) * spin_at(vortices.each[i], offset);
    }
    return sum;
}

// Where the fluid at `point` began. Each vortex in turn is undone exactly, a part of its age at a
// time.
vec2 unwound(vec2 point) {
    const int PARTS = 6;
    for (int part = 0; part < PARTS; part++) {
        for (int i = 0; i < vortices.count; i++) {
            vec2 offset = point - vortices.each[i].xy;
            float angle = -spin_at(vortices.each[i], offset) * vortices.age / float(PARTS);
            point += offset * (cos(angle) - 1.) + vec2(-offset.y, offset.x) * sin(angle);
        }
    }
    return point;
}

vec4 pixel(ivec2 at) {
#ifdef VELOCITY
    ivec2 cells = ivec2(resample.size) - 1;
    vec2 cell = fluid.extent / vec2(cells);
    vec2 velocity = vec2(flow_at((vec2(x_face(at, cells)) + vec2(0, .5)) * cell).x,
                         flow_at((vec2(y_face(at, cells)) + vec2(.5, 0)) * cell).y);
    return vec4(within_walls(velocity, at, cells), 0, 0);
#else
    vec4 sum = vec4(0);
    for (int i = 0; i < SAMPLES; i++) {
        vec2 inside = (vec2(i, i * 3 % SAMPLES) + .5) / float(SAMPLES);
        sum += paint(vec4(0), unwound((vec2(at) + inside) / resample.size * fluid.extent));
    }
    return sum / float(SAMPLES);
#endif
}
