#include "engine/bursts.h"

#include <cglm/cglm.h>

static const float LEAST_RISE = .04F;
static const float GROWING = .07F; // seconds for which a rise still adds to its burst
static const float SHORTEST_GAP = .2F;
static const float RING_HEIGHT = .3F;  // on the screen, whose short side is 2
static const float RING_SECONDS = .8F; // by which it has left any frame
static const float STROKE_SECONDS = .16F;

static const struct Burst *newest(const Bursts *bursts) {
    return &bursts->each[bursts->count % MOST_RINGS];
}

void bursts_advance(Bursts *bursts, float setting, float seconds) {
    for (struct Burst *burst = bursts->each; burst < bursts->each + MOST_RINGS; burst++) {
        *burst = (struct Burst){burst->age + seconds, burst->height, burst->age, burst->height};
        if (burst->old_age > RING_SECONDS) *burst = (struct Burst){0};
    }
    if (setting <= bursts->last) bursts->low = setting;
    bursts->last = setting;
    float rise = setting - bursts->low;
    if (rise < LEAST_RISE || seconds <= 0) return;

    struct Burst *burst = &bursts->each[bursts->count % MOST_RINGS];
    if (burst->height > 0 && burst->old_age < GROWING) {
        burst->height = fmaxf(burst->height, rise);
    } else if (burst->height == 0 || burst->age > SHORTEST_GAP) {
        bursts->each[++bursts->count % MOST_RINGS] = (struct Burst){.age = seconds, .height = rise};
    } else {
        bursts->low = setting;
    }
}

void bursts_add_rings(const Bursts *bursts, StepParams *step) {
    for (int i = 0; i < MOST_RINGS; i++) {
        const struct Burst *burst = &bursts->each[i];
        glm_vec4_copy((vec4){burst->old_age, burst->old_height * RING_HEIGHT, burst->age,
                             burst->height * RING_HEIGHT},
                      step->rings[i]);
        step->has_rings |= burst->height > 0;
    }
}

// Each starts a golden angle on from the last, and curves out from near the middle.
static void point_of_stroke(const Bursts *bursts, float age, Size frame, vec2 point) {
    float along = fminf(age / STROKE_SECONDS, 1) * sqrtf(newest(bursts)->height);
    float angle = (float)(bursts->count % 987) * 2.39996F + .5F * along,
          radius = .06F + .4F * along;
    float wide = sqrtf(size_aspect(frame));
    point[0] = .5F + radius * cosf(angle) / fmaxf(wide, 1);
    point[1] = .5F + radius * sinf(angle) * fminf(wide, 1);
}

void bursts_add_stroke(const Bursts *bursts, Size frame, Strokes *strokes) {
    const struct Burst *burst = newest(bursts);
    if (burst->height == 0 || burst->old_age >= STROKE_SECONDS || strokes->count == MOST_POINTERS)
        return;
    Stroke *stroke = &strokes->each[strokes->count++];
    *stroke = (Stroke){
        .pointer = MOST_POINTERS - 1, .state = POINTER_ATTRACT, .begins = burst->old_height == 0};
    point_of_stroke(bursts, burst->old_age, frame, stroke->from);
    point_of_stroke(bursts, burst->age, frame, stroke->to);
}
