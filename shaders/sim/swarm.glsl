// The swarm scene's model: each particle eases toward three sine waves and bounces inside a box.
#include "sim/motion.glsl"
#include "sim/palette.glsl"
#include "sim/swarm.h"

const vec3 BOX = vec3(BOX_WIDTH, BOX_HEIGHT, BOX_DEPTH);

// The index places a particle on a band: how far along it, and how far across.
vec3 index_phase(uint index) {
    float along = chunk.start + float(index) * chunk.share;
    float across = unit_of((chunk.first + index) * GOLDEN);
    across += sin(across * TAU * 9.) * .014 + sin(across * TAU * 37.) * .003;
    return TAU * fract(along * vec3(SWARM_TURNS)) +
           (across - .5) * vec3(.9, -.7, 1.6) * (1.1 + sin(TAU * along * 2.));
}

vec3 target_velocity(vec3 phase) {
    return sin(phase) * (swarm.speed * swarm.place.w) * (BOX / BOX_WIDTH);
}

// Mirrors what has crossed a wall.
Particle bounce(Particle particle) {
    vec3 offset = particle.position - swarm.place.xyz, wall = BOX * swarm.place.w;
    vec3 inside = clamp(offset, -wall, wall), beyond = offset - inside;
    particle.position = swarm.place.xyz + clamp(inside - beyond * BOUNCE, -wall, wall);
    particle.velocity *=
        mix(vec3(1), vec3(-BOUNCE), greaterThan(beyond * particle.velocity, vec3(0)));
    return particle;
}

Particle fly(Particle particle, vec3 phase, float seconds) {
    Pull pull = pull_toward(target_velocity(phase), swarm.easing);
    return bounce(follow(
        particle, add_pointers(pull, particle.position, max(swarm.easing * .3, 1.)), seconds));
}

Particle particle_step(Particle particle, uint index) {
    float growth = swarm.place.w / swarm.before.w;
    particle.position = swarm.place.xyz + (particle.position - swarm.before.xyz) * growth;
    particle.velocity *= growth;
    return fly(particle, index_phase(index) + swarm.phase.xyz, stepping.seconds);
}

// Flies out from the centre for a few seconds.
Particle particle_start(uint index) {
    const float stride = .25;
    Particle particle = Particle(swarm.place.xyz, vec3(0), false);
    vec3 phase = index_phase(index) + swarm.phase.xyz;
    for (int left = 40; left > 0; left--)
        particle = fly(particle, phase - swarm.rate.xyz * (float(left) - .5) * stride, stride);
    return particle;
}

Look particle_look(Particle particle, uint index) {
    float pace = length(particle.velocity) / max(swarm.speed * swarm.place.w * 1.1, 1e-3);
    float along = chunk.start + float(index) * chunk.share;
    return Look(
        palette_colour(pace, 1. - abs(along * 2. - 1.), particle.position - swarm.place.xyz), 1.,
        1.);
}
