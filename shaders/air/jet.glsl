// Where the jet emitters bear particles.
#include "air/current.h"
#include "lib/choices.h"
#include "lib/hash.glsl"

bool is_solid_jet(int emitter, float threads) {
    return emitter >= EMITTER_JET && threads < HOLLOW_THREADS;
}

// `along` runs round the nozzle.
vec3 in_jet(int emitter, float along, float chance, float threads) {
    bool has_two = emitter == EMITTER_JETS;
    float angle = TAU * along * (has_two ? 2. : 1.), side = has_two && along >= .5 ? -1. : 1.;
    vec3 out_of_axis = vec3(vec2(stirring.aim.y, -stirring.aim.x) * cos(angle), sin(angle));
    return stirring.nozzle.xyz * side +
           out_of_axis *
               (stirring.nozzle.w * mix(sqrt(chance), 1., min(threads / HOLLOW_THREADS, 1.)));
}

// Seconds since a particle of this age left its emitter. With PUFFS, those that are born between
// two puffs wait unseen, and leave in turn with the next.
float time_abroad(float age) {
#ifdef PUFFS
    float born = fract(stirring.puff_phase - age / stirring.puff_period);
    return max(age - mix(stirring.puff_period, stirring.puff_length, born), 0.);
#else
    return age;
#endif
}

// How much of a step that ends at this age a particle takes, and how much of it is seen.
float seconds_abroad(float age, float seconds) {
#ifdef PUFFS
    return min(time_abroad(age), seconds);
#else
    return seconds;
#endif
}
