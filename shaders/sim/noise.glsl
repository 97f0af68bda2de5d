// The flow's velocity: the curl of a spectral noise potential, or a user's own field.
#include "sim/flow.h"

#ifdef USER_FIELD
vec3 field(vec3 position, float time);

vec3 flow_velocity(vec3 position, float earlier) {
    return field(position, flow.time - earlier);
}
#else
// The curl of a plane wave is a plane wave that swings at right angles to its way. Each is free of
// divergence exactly, so their sum is too. `earlier` is in seconds before the middle of the step.
vec3 flow_velocity(vec3 position, float earlier) {
    vec3 velocity = flow.current.xyz;
    for (int octave = 0; octave < OCTAVES; octave++) {
        for (int i = 0; i < WAVES_AN_OCTAVE; i++) {
            vec4 wave = flow.wave_vector[octave * WAVES_AN_OCTAVE + i];
            vec4 swing = flow.wave_swing[octave * WAVES_AN_OCTAVE + i];
            float phase = wave.w + position.x * wave.x + position.y * wave.y + position.z * wave.z;
            velocity += swing.xyz * sin(earlier == 0. ? phase : phase - swing.w * earlier);
        }
    }
    return velocity;
}
#endif
