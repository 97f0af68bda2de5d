// The flow scene's model: particles with inertia in curl noise.
#include "air/current.glsl"
#include "air/obstacle.glsl"
#include "sim/birth.glsl"
#include "sim/motion.glsl"
#include "sim/noise.glsl"
#include "sim/palette.glsl"
#include "sim/subset.glsl"

// Zero inside the ellipsoid, then growing with the distance from it.
vec3 spring_velocity(vec3 position) {
    vec3 scaled = position * position * flow.spring_scale.xyz;
    float inside = inversesqrt(max(scaled.x + scaled.y + scaled.z, 1.));
    return position * (flow.spring * inside - flow.spring);
}

vec3 current_at(vec3 position, float earlier) {
    return flow_velocity(position, earlier) + spring_velocity(position);
}

// One step, with the current taken at its midpoint.
Particle drift(Particle particle, float seconds, float earlier) {
    vec3 midway = particle.position + particle.velocity * (seconds * .5);
    vec3 air = air_at(particle.position);
    Pull pull = pull_toward(current_at(midway, earlier) + felt(air), flow.drag);
    particle = follow(particle, add_pointers(pull, midway, max(flow.drag * .3, 1.)), seconds);
    particle = carry(particle, air, seconds);
    // Written so that a NaN from a user's field escapes too.
    if (!(dot(particle.position, particle.position) < PARTICLE_RANGE * PARTICLE_RANGE))
        particle = Particle(vec3(0), vec3(0), true);
    return particle;
}

// Born `age` seconds ago, and already moving with the current.
Particle newborn(uint index, float age) {
    vec3 position = birthplace(index, age);
    return Particle(position, current_at(position, age - stepping.seconds * .5), false);
}

// A birth within the step is wound back to the step's start.
Particle particle_respawn(Particle particle, uint index) {
    uint ticks = age_ticks(index);
    if (ticks >= flow.ticks) return particle;
    float age = ticks_to_lives(ticks) * flow.life;
    particle = newborn(index, age);
    if (time_abroad(age) < age) return particle;
    particle.position -= particle.velocity * ((stepping.seconds - age) * haste_at(0.));
    return carry(particle, air_at(particle.position), age - stepping.seconds);
}

Particle particle_step(Particle particle, uint index) {
    float age = ticks_to_lives(age_ticks(index));
    particle =
        drift(particle, seconds_abroad(age * flow.life, stepping.seconds) * haste_at(age), 0.);
    return held_by_obstacle(particle, index);
}

// Lives the particle's life so far in long steps. All particles share the steps' ends, so that
// neighbours of nearly the same age stay together.
Particle particle_start(uint index) {
#ifdef USER_FIELD
    float stride = max(1. / 40., flow.life / 400.); // it may be much faster than the noise
#else
    float stride = max(1. / 5., flow.life / 64.);
#endif
    float age = time_abroad(ticks_to_lives(age_ticks(index)) * flow.life);
    Particle particle = newborn(index, age);
    for (int left = int(age / stride); left >= 0; left--) {
        float end = float(left) * stride, seconds = min(age - end, stride);
        float earlier = end + seconds * .5;
        particle = drift(particle, seconds * haste_at((age - earlier) / flow.life), earlier);
    }
    return held_by_obstacle(particle, index);
}

Look particle_look(Particle particle, uint index) {
    float age = ticks_to_lives(age_ticks(index));
    float rise = min(age * flow.rise, 1.), fall = min(2. - 2. * age, 1.);
    vec3 colour = palette_colour(length(particle.velocity) * flow.pace, age, particle.position);
#ifdef PUFFS
    rise = min(time_abroad(age * flow.life) * 6., 1.);
#endif
#ifdef SHAPE_EMITTER
    float along = place_in_row(index, random3(particle_bits(index)).z) / (1. - flow.dust);
    Site site = emitting_site(along, vec2(.5));
    if (has_colour(site) && along < 1.) colour = site.colour.rgb;
    rise = min(age * 30., 1.);
#endif
    return look_on_obstacle(Look(colour, rise * rise * fall * fall, 1.), index);
}

// The chord between the particles a row before and a row after, which share the thread. The ends
// of a life and of the buffer have only one of them.
vec3 particle_thread(Particle particle, uint index) {
    uint row = row_length(), in_whole_rows = chunk.count & ~(row - 1u);
    float age = ticks_to_lives(age_ticks(index)), apart = float(row) * chunk.share;
    uint older = index >= row && age < 1. - apart ? index - row : index;
    uint younger = index + row < in_whole_rows && age > apart ? index + row : index;
    float lives = float(max(younger - older, 1u)) * chunk.share;
    // A long run holds one that is half a row away, and far nearer in memory.
    uint twin = index ^ (1u << flow.run_bits >> 1);
    if (flow.run_bits >= 3u && min(age, 1. - age) > apart) {
        older = index;
        younger = min(twin, chunk.count - 1u);
        lives = apart * .5;
    }
    vec3 chord = (particle_at(older).position - particle_at(younger).position) / lives;
    if (is_dust(index) || rests_on_obstacle(index) || is_solid_jet(flow.emitter, flow.threads))
        return vec3(0);
    return index < in_whole_rows && !is_cloud() ? chord : particle.velocity * flow.life;
}

#ifdef RESAMPLES
#include "sim/flow_resample.glsl"
#endif
