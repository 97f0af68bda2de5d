// The flow scene's model: particles with inertia in curl noise.
#include "sim/birth.glsl"
#include "sim/motion.glsl"
#include "sim/noise.glsl"
#include "sim/palette.glsl"

vec3 spring_velocity(vec3 position) {
    float stretch = length(position / vec3(HOME_WIDTH, HOME_HEIGHT, HOME_DEPTH)) - 1.;
    return position * (-flow.spring * max(stretch, 0.) / (2. + stretch));
}

// One step, with the flow taken at its midpoint. A newborn already moves with the flow.
Particle drift(Particle particle, bool is_newborn, float seconds, float earlier) {
    vec3 midway = particle.position + particle.velocity * (seconds * .5);
    vec3 current = flow_velocity(midway, earlier) + spring_velocity(midway);
    if (is_newborn) particle.velocity = current;
    Pull pull = add_pointers(pull_toward(current, flow.drag), midway, max(flow.drag * .3, 1.));
    particle = follow(particle, pull, seconds);
    // Written so that a NaN from a user's field escapes too.
    if (!(dot(particle.position, particle.position) < PARTICLE_RANGE * PARTICLE_RANGE))
        particle = Particle(vec3(0), vec3(0), true);
    return particle;
}

Particle newborn(uint index, float age) {
    return Particle(birthplace(index, age), vec3(0), false);
}

Particle particle_step(Particle particle, uint index) {
    uint ticks = age_ticks(index);
    bool is_born = ticks < flow.ticks;
    float seconds = stepping.seconds;
    if (is_born) {
        seconds = ticks_to_lives(ticks) * flow.life;
        particle = newborn(index, seconds);
    }
    return drift(particle, is_born, seconds, 0.);
}

// Lives the particle's life so far in long steps. All particles share the steps' ends, so that
// neighbours of nearly the same age stay together.
Particle particle_start(uint index) {
#ifdef USER_FIELD
    float stride = max(1. / 40., flow.life / 400.); // it may be much faster than the noise
#else
    float stride = max(1. / 8., flow.life / 64.);
#endif
    float age = ticks_to_lives(age_ticks(index)) * flow.life;
    Particle particle = newborn(index, age);
    int first = int(age / stride);
    for (int left = first; left >= 0; left--) {
        float end = float(left) * stride, seconds = min(age - end, stride);
        particle = drift(particle, left == first, seconds, end + seconds * .5);
    }
    return particle;
}

Look particle_look(Particle particle, uint index) {
    float age = ticks_to_lives(age_ticks(index));
    float rise = min(age * 6., 1.), fall = min(2. - 2. * age, 1.);
    return Look(palette_colour(length(particle.velocity) * flow.pace, age, particle.position),
                rise * rise * fall * fall, 1.);
}
