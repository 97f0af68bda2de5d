#include "sim/forces.h"

#include <cglm/cglm.h>

// Screen units a second. A flick can be far faster than particles should fly.
static const float fastest_carry = 4;

// How the particles under a pointer are asked to move.
typedef struct {
    float rate;            // 1/s
    float carry;           // share of the pointer's own velocity
    float outward, around; // screen units a second
} Wish;

static Wish wish_of(const Stroke *stroke, float speed, float seconds) {
    switch (stroke->state) {
    case POINTER_ATTRACT:
        return (Wish){.rate = 12, .carry = 0.9f, .outward = -1.1f, .around = 0.7f};
    case POINTER_REPEL:
        // A press throws with one impulse, however long its step is.
        return (Wish){
            .rate = 16 + (stroke->begins ? 1.5f / seconds : 0), .carry = 0.3f, .outward = 2.2f};
    default: return (Wish){.rate = 3.5f * speed / (speed + 0.5f), .carry = 0.5f};
    }
}

static void to_screen(const vec2 position, const CameraParams *camera, float *screen) {
    screen[0] = (position[0] * 2 - 1) * camera->half_frame[0];
    screen[1] = (1 - position[1] * 2) * camera->half_frame[1];
}

StepParams forces_of_strokes(const Strokes *strokes, const Settings *settings,
                             const CameraParams *camera, float seconds) {
    G_STATIC_ASSERT(MOST_STROKES == MOST_POINTERS);
    StepParams step = {
        .stroke_count = seconds > 0 ? strokes->count : 0,
        .stroke_radius = settings->pointer_radius * 2,
        .seconds = seconds,
        .colour_source = (int)settings->colour_by,
    };
    float strength = settings->pointer_strength;
    for (int i = 0; i < step.stroke_count; i++) {
        float *path = step.stroke_path[i];
        to_screen(strokes->each[i].from, camera, path);
        to_screen(strokes->each[i].to, camera, path + 2);
        vec2 way;
        glm_vec2_sub(path + 2, path, way);
        float length = glm_vec2_norm(way), speed = length / seconds;
        Wish wish = wish_of(&strokes->each[i], speed, seconds);
        // A pointer that stirs the air leaves the carrying to it.
        if (strokes->each[i].state != POINTER_HOVER)
            wish.rate /= 1 + fminf(settings->wake, 1) * (0.5f + 3 * speed);
        float carry = wish.carry / seconds / fmaxf(1, speed / fastest_carry),
              push = sqrtf(strength);
        glm_vec4_copy(
            (vec4){way[0] * carry, way[1] * carry, wish.outward * push, wish.around * push},
            step.stroke_wish[i]);
        // A long stroke spends only a part of its step over each particle.
        step.stroke_grip[i][0] = wish.rate * strength / (1 + length / step.stroke_radius);
        step.stroke_grip[i][1] = 1 / fmaxf(length * length, 1e-12f);
    }
    return step;
}
