#include "air/wake.h"

#include "base/random.h"

#include <cglm/cglm.h>

// In pointer radii.
static const float paddle_radius = 0.36f, lobe_radius = 0.27f, lobe_distance = 0.8f;

// In screen units a second. The paddle's speed nears this as the pointer's grows without end.
static const float fastest_paddle = 3;

// For each radius that the paddle travels: the share of its velocity that it adds, and its hold.
static const float paddle_push = 1.35f, paddle_hold = 0.15f;

enum { LOBES = 6 };

// A puff blows hard for about this many seconds, and gently for as long as it is held.
static const float burst_seconds = 0.12f, burst_speed = 4.5f, held_acceleration = 1.5f;

static void add(AirPushes *pushes, AirPush push) {
    if (pushes->count < AIR_MOST_PUSHES) pushes->each[pushes->count++] = push;
}

// A paddle brings the air that it passes through toward its own velocity. Its grip follows the
// distance and not the time, so a flick does the same at any frame rate.
static void drag_paddle(const float path[4], const StepParams *step, float strength,
                        AirPushes *pushes) {
    AirPush push = {.from = {path[0], path[1]},
                    .to = {path[2], path[3]},
                    .radius = paddle_radius * step->stroke_radius};
    float length = glm_vec3_distance(push.from, push.to), speed = length / step->seconds;
    if (length < 1e-5f) return;
    float grip = length / push.radius;
    glm_vec3_sub(push.to, push.from, push.impulse);
    float wished = strength * speed * fastest_paddle / (speed + fastest_paddle);
    glm_vec3_scale(push.impulse, paddle_push * grip * wished / length, push.impulse);
    push.hold = paddle_hold * grip;
    add(pushes, push);
}

// Air cannot leave a point in all directions, so it leaves in a few uneven lobes, each of which
// rolls up into a mushroom.
static void blow_puff(struct Puff *puff, const float centre[2], const StepParams *step,
                      float strength, AirPushes *pushes) {
    float burst = expf(-puff->age / burst_seconds) * -expm1f(-step->seconds / burst_seconds);
    float speed = strength * (burst_speed * burst + held_acceleration * step->seconds);
    Random random = {puff->seed};
    float first = (float)random_between(&random, 0, 2 * G_PI) + 0.6f * puff->age;
    for (int lobe = 0; lobe < LOBES; lobe++) {
        float angle = first + ((float)lobe + (float)random_between(&random, -0.25, 0.25)) *
                                  (2 * GLM_PIf / LOBES);
        vec3 outward = {cosf(angle), sinf(angle), 0};
        AirPush push = {.from = {centre[0], centre[1]},
                        .radius = lobe_radius * step->stroke_radius};
        glm_vec3_muladds(outward, lobe_distance * step->stroke_radius, push.from);
        glm_vec3_copy(push.from, push.to);
        glm_vec3_scale(outward, speed * (float)random_between(&random, 0.55, 1.35), push.impulse);
        add(pushes, push);
    }
    puff->age += step->seconds;
}

void wake_push(Wake *wake, const Settings *settings, const Strokes *strokes, const StepParams *step,
               AirPushes *pushes) {
    float strength =
        settings->wake * sqrtf(settings->pointer_strength) * (settings->reduce_motion ? 0.4f : 1);
    for (int i = 0; i < step->stroke_count && strength > 0; i++) {
        const Stroke *stroke = &strokes->each[i];
        const float *path = step->stroke_path[i];
        if (stroke->state != POINTER_ATTRACT && stroke->state != POINTER_REPEL) continue;
        drag_paddle(path, step, strength, pushes);
        if (stroke->state != POINTER_REPEL) continue;
        struct Puff *puff = &wake->puffs[stroke->pointer];
        if (stroke->begins) *puff = (struct Puff){.seed = ++wake->presses};
        blow_puff(puff, path + 2, step, strength, pushes);
    }
}
