#include "scene/noise.h"

#include "base/random.h"
#include "sim/oscillator.h"

#include <cglm/cglm.h>

// Radians a unit in the first octave, and their growth from each octave to the next.
static const float first_wavenumber = 3.267f, lacunarity = 2.1f;

static void random_direction(Random *random, vec3 direction) {
    double height = random_between(random, -1, 1), angle = random_between(random, 0, 2 * G_PI);
    double radius = sqrt(1 - height * height);
    glm_vec3_copy((vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)height},
                  direction);
}

static Oscillator random_oscillator(Random *random, double typical_rate) {
    double phase = random_between(random, 0, 2 * G_PI),
           rate = typical_rate * random_between(random, 0.5, 1.5);
    return (Oscillator){phase, random_bits(random) & 1 ? rate : -rate};
}

// Each of the three coordinate planes holds two of an octave's waves, roughly at right angles. So
// no seed favours a direction, and a phase takes two multiplications.
static void seed_octave(Noise *noise, int octave, Random *random) {
    double angles[3];
    for (int plane = 0; plane < 3; plane++) angles[plane] = random_between(random, 0, 2 * G_PI);
    for (int i = 0; i < WAVES_AN_OCTAVE; i++) {
        int wave = octave * WAVES_AN_OCTAVE + i, plane = i % 3;
        double angle = angles[plane] += G_PI / 2 + random_between(random, -0.3, 0.3);
        double length = random_between(random, 0.75, 1.3);
        float *vector = noise->waves[wave].vector;
        vector[plane] = (float)(cos(angle) * length);
        vector[(plane + 1) % 3] = (float)(sin(angle) * length);
        vec3 potential;
        random_direction(random, potential);
        glm_vec3_crossn(vector, potential, noise->waves[wave].swing);
        noise->waves[wave].motion = random_oscillator(random, 0.2 * pow(1.3, octave));
    }
}

Noise noise_of_seed(uint32_t seed) {
    Noise noise = {0};
    Random random = {seed};
    for (int octave = 0; octave < MOST_WAVES / WAVES_AN_OCTAVE; octave++)
        seed_octave(&noise, octave, &random);
    for (int bend = 0; bend < BENDS; bend++)
        for (int axis = 0; axis < 3; axis++)
            noise.bends[bend][axis] = random_oscillator(&random, 0.07);
    return noise;
}

// Returns the rate at which it moved.
static double turn(Oscillator *oscillator, double evolution, double loop_seconds, double seconds) {
    double rate = oscillator_rate(oscillator->rate * evolution, loop_seconds);
    oscillator->phase = remainder(oscillator->phase + rate * seconds, 2 * G_PI);
    return rate;
}

void noise_advance(Noise *noise, const Settings *settings, double loop_seconds, double seconds,
                   FlowParams *params) {
    // Scaled so that the root of the mean squared speed is the speed setting.
    float power = 0;
    for (int octave = 0; octave < settings->octaves; octave++)
        power += WAVES_AN_OCTAVE * glm_pow2(powf(settings->roughness, (float)octave)) / 2;
    float height = settings->speed / sqrtf(power),
          wavenumber = first_wavenumber * settings->noise_scale;

    for (int wave = 0; wave < MOST_WAVES; wave++) {
        Oscillator *motion = &noise->waves[wave].motion;
        double rate = turn(motion, settings->evolution, loop_seconds, seconds);
        glm_vec3_scale(noise->waves[wave].vector, wavenumber, params->wave_vector[wave]);
        glm_vec3_scale(noise->waves[wave].swing, height, params->wave_swing[wave]);
        params->wave_vector[wave][3] = oscillator_phase(motion->phase - rate * seconds / 2);
        params->wave_swing[wave][3] = (float)rate;
        if (wave % WAVES_AN_OCTAVE < WAVES_AN_OCTAVE - 1) continue;
        height *= settings->roughness;
        wavenumber *= lacunarity;
    }
    for (int bend = 0; bend < BENDS; bend++) {
        for (int axis = 0; axis < 3; axis++) {
            Oscillator *motion = &noise->bends[bend][axis];
            params->bend_rate[bend][axis] =
                (float)turn(motion, settings->evolution, loop_seconds, seconds);
            params->bend_phase[bend][axis] = (float)motion->phase;
        }
    }
}

float field_time(double time) {
    const double longest = 8192;
    return (float)(time < longest ? time : fabs(remainder(time, 2 * longest)));
}
