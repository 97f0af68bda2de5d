// The swarm scene's model: each particle eases toward three sine waves and bounces inside a box.
#include "air/current.glsl"
#include "lib/sine.glsl"
#include "sim/earlier.glsl"
#include "sim/motion.glsl"
#include "sim/palette.glsl"
#include "sim/subset.glsl"
#include "sim/swarm.h"

// The index places a particle on a strand of a band that is knotted through the box.
vec3 index_phase(uint index) {
    // Counted from the chunk's own first strand, to keep a float's precision.
    float strands = chunk.start * SWARM_STRANDS,
          place = fract(strands) + float(index) * (chunk.share * SWARM_STRANDS);
    float across = (floor(strands) + floor(place)) / SWARM_STRANDS - .5, along = TAU * fract(place);
    across += sine(across * 57.) * .009 + sine(across * 233.) * .002;
    float twist = along * 2. + across * 2.5;
    return along * vec3(SWARM_TURNS) + across * vec3(.8 * sine(twist), .9 * sine(twist + 1.6), 1.5);
}

vec3 sines(vec3 phase) {
    return vec3(sine(phase.x), sine(phase.y), sine(phase.z));
}

vec3 target_velocity(vec3 phase) {
    return sines(phase) * swarm.height.xyz;
}

// Mirrors what has crossed a wall.
Particle bounce(Particle particle) {
    vec3 offset = particle.position - swarm.place.xyz, wall = swarm.walls.xyz;
    vec3 inside = clamp(offset, -wall, wall), beyond = offset - inside;
    particle.position = swarm.place.xyz + clamp(inside - beyond * BOUNCE, -wall, wall);
    particle.velocity *=
        mix(vec3(1), vec3(-BOUNCE), greaterThan(beyond * particle.velocity, vec3(0)));
    return particle;
}

Particle particle_step(Particle particle, uint index) {
    float growth = swarm.place.w / swarm.before.w;
    particle.position = swarm.place.xyz + (particle.position - swarm.before.xyz) * growth;
    particle.velocity *= growth;
    vec3 air = air_at(particle.position);
    vec3 wish = target_velocity(index_phase(index) + swarm.phase.xyz) + felt(air);
    // Nothing is reborn here, so what a wake has scattered is drawn back to its strand.
    if (AIR_MOVES)
        wish += (particle_start(index).position - particle.position) * (1.6 * stirring.calm);
    Pull pull = pull_toward(wish, swarm.easing);
    pull = add_pointers(pull, particle.position, max(swarm.easing * .3, 1.));
    return bounce(carry(follow(particle, pull, stepping.seconds), air, stepping.seconds));
}

// The swing that easing settles into, shrunk where it would leave the box.
Particle particle_start(uint index) {
    vec3 lag = swarm.rate.xyz / swarm.easing,
         speed = swarm.height.xyz * inversesqrt(1. + lag * lag);
    vec3 phase = index_phase(index) + swarm.phase.xyz - atan(lag);
    vec3 reach = min(speed / max(swarm.rate.xyz, 1e-6), swarm.walls.xyz);
    return Particle(swarm.place.xyz - reach * sines(phase + TAU / 4.), speed * sines(phase), false);
}

Look particle_look(Particle particle, uint index) {
    float pace = length(particle.velocity) / max(length(swarm.height.xyz), 1e-3) * 1.2 - .3;
    float across = chunk.start + float(index) * chunk.share;
    return Look(palette_colour(pace, across, particle.position - swarm.place.xyz), 1., 1.);
}

vec3 particle_thread(Particle particle, uint index) {
    uint apart = uint(.001 / (SWARM_STRANDS * chunk.share)) + 1u;
    uint other = index >= apart ? index - apart : min(index + apart, chunk.count - 1u);
    return (particle_at(other).position - particle.position) /
           (float(apart) * SWARM_STRANDS * chunk.share);
}

Particle particle_resample(Particle particle, uint index) {
    float place = in_earlier_chunk(chunk.start + float(index) * chunk.share);
    if (place < 0.) return particle;
    return between(earlier_particle(uint(place)), earlier_particle(uint(place) + 1u), fract(place));
}
