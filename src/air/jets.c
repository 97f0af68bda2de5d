#include "air/jets.h"

#include <cglm/cglm.h>

static const float nozzle_radius = 0.22f;

// How far from the centre a nozzle stands: along the frame's long side, its short side, or down to
// the floor.
static const float long_reach = 1.3f, short_reach = 1.1f, floor_reach = -FLOOR_HEIGHT - 0.08f;

// Per second: how fast the air in a nozzle takes the jet's speed.
static const float grip = 40;

// A puff is a slug of air this many radii long. Much more would trail behind its ring.
static const float slug_length = 3.2f;

void jets_describe(const Settings *settings, bool is_tall, double age, CurrentParams *params) {
    float angle = glm_rad(settings->jet_angle);
    glm_vec4_copy((vec4){cosf(angle), sinf(angle), 0, 0}, params->aim);
    float across = is_tall ? short_reach : long_reach;
    float along = settings->floor ? floor_reach : is_tall ? long_reach : short_reach;
    float distance = 1 / hypotf(params->aim[0] / across, params->aim[1] / along);
    glm_vec4_scale(params->aim, -distance, params->nozzle);
    params->nozzle[3] = nozzle_radius * settings->emitter_size;
    if (settings->puffs <= 0) return;
    params->puff_period = 1 / settings->puffs;
    params->puff_length = fminf(slug_length * params->nozzle[3] / fmaxf(settings->jet, 0.01f),
                                params->puff_period / 2);
    params->puff_phase = (float)fmod(age * settings->puffs, 1);
}

// Seconds for which the jet has been open, by the time that it is `age` old.
static double time_open(const CurrentParams *jet, double age) {
    if (jet->puff_period <= 0) return age;
    return floor(age / jet->puff_period) * jet->puff_length +
           fmin(fmod(age, jet->puff_period), jet->puff_length);
}

// A steady jet shakes a little, as a real one does, or it would rise as a smooth pipe.
static float tremor(const Settings *settings, double age, int axis) {
    double phase = age * (1 + 0.17 * axis) + fmod((double)settings->seed * (axis + 1), 1000);
    return (settings->puffs > 0 ? 0.02f : 0.15f) *
           (float)(sin(5.1 * phase) + sin(8.3 * phase) + sin(13.7 * phase));
}

void jets_push(const Settings *settings, const CurrentParams *jet, double age, float seconds,
               AirPushes *pushes) {
    float hold = grip * (float)(time_open(jet, age + seconds) - time_open(jet, age));
    for (int i = 0; i <= (settings->emitter == EMITTER_JETS); i++) {
        float side = i ? -1 : 1;
        AirPush *push = &pushes->each[pushes->count++];
        *push = (AirPush){.radius = jet->nozzle[3] * 0.7f, .hold = hold};
        for (int axis = 0; axis < 3; axis++) {
            push->from[axis] = push->to[axis] = side * jet->nozzle[axis];
            push->impulse[axis] = (side * jet->aim[axis] + tremor(settings, age, 3 * i + axis)) *
                                  settings->jet * hold;
        }
    }
}
