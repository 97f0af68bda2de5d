// The flow's velocity: the curl of a spectral noise potential, or a user's own field.
#include "lib/sine.glsl"
#include "sim/flow.h"

#ifdef USER_FIELD
vec3 field(vec3 position, float time);

vec3 flow_velocity(vec3 position, float earlier) {
    return field(position, flow.time - earlier);
}
#else
// The curl of a plane wave is a plane wave that swings at right angles to its way. Each is free of
// divergence exactly, so their sum is too.
vec3 add_wave(vec3 velocity, int wave, vec3 position, float earlier) {
    vec4 vector = flow.wave_vector[wave], swing = flow.wave_swing[wave];
    int first = wave % 3, second = (wave + 1) % 3; // the vector has nothing along the third axis
    float phase = vector.w + position[first] * vector[first] + position[second] * vector[second];
    return velocity + swing.xyz * sine(earlier == 0. ? phase : phase - swing.w * earlier);
}

// Written out, since Mesa would keep a loop and fetch each uniform once for every particle.
vec3 add_octave(vec3 velocity, int octave, vec3 position, float earlier) {
    if (octave >= OCTAVES) return velocity;
    int first = octave * WAVES_AN_OCTAVE;
    velocity = add_wave(velocity, first, position, earlier);
    velocity = add_wave(velocity, first + 1, position, earlier);
    velocity = add_wave(velocity, first + 2, position, earlier);
    velocity = add_wave(velocity, first + 3, position, earlier);
    velocity = add_wave(velocity, first + 4, position, earlier);
    return add_wave(velocity, first + 5, position, earlier);
}

// `earlier` is in seconds before the middle of the step.
vec3 flow_velocity(vec3 position, float earlier) {
    vec3 velocity = add_octave(flow.current.xyz, 0, position, earlier);
    velocity = add_octave(velocity, 1, position, earlier);
    velocity = add_octave(velocity, 2, position, earlier);
    velocity = add_octave(velocity, 3, position, earlier);
    return add_octave(velocity, 4, position, earlier);
}
#endif
