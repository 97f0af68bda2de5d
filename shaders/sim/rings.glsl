// Bursts: rings that run out from the middle of the screen. Each lifts a particle outward and sets
// it down again, on top of whatever else moves it.
#include "lib/camera.glsl"
#include "sim/particle.glsl"

const float RING_SPEED = 6., RING_PASSING = .42; // screen units a second; seconds

// How far out a particle at `radius` is held, by a ring of this age and height: quickly up to that
// height, and slowly back.
float ring_lift(vec2 ring, float radius) {
    float part = clamp((ring.x - radius * (1. / RING_SPEED)) * (1. / RING_PASSING), 0., 1.);
    float left = (1. - part) * (1. - part);
    return ring.y * 12.2 * part * left * left;
}

vec3 ring_shift(vec3 position) {
    vec3 seen = project(position);
    float radius = sqrt(dot(seen.xy, seen.xy) + .16), shift = 0.; // the middle swells, with no hole
    for (int i = 0; i < MOST_RINGS; i++)
        shift += ring_lift(stepping.rings[i].zw, radius - .4) -
                 ring_lift(stepping.rings[i].xy, radius - .4);
    // A particle that moves with the ring stays in it for longer. Without this it would creep
    // outward.
    shift /= max(1. + shift / (RING_SPEED * stepping.seconds + 1e-6), .5);
    return across_view(seen.xy * (shift / radius), seen.z);
}

// The model's step, and the rings'.
Particle particle_advance(Particle particle, uint index) {
    particle = particle_step(particle, index);
#ifndef NO_RINGS
    if (stepping.has_rings != 0) particle.position += ring_shift(particle.position);
#endif
    return particle;
}
