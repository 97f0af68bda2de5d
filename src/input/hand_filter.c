#include "input/hand_filter.h"

#include <cglm/vec2.h>

static const float RESTING_CUTOFF = 0.5f;  // Hz
static const float CUTOFF_BY_SPEED = 4;    // Hz for each palm a second...
static const float TREMOR_SPEED = 0.3f;    // ...above this many
static const float VELOCITY_CUTOFF = 1.5f; // Hz
static const float SLACK = 0.018f;         // palms

// The weight of a new sample in a first-order low-pass filter.
static float sample_weight(float cutoff, float seconds) {
    return 1 - expf(-2 * GLM_PIf * cutoff * seconds);
}

void hand_filter_add(HandFilter *filter, vec2 seen, float palm, float seconds) {
    if (seconds <= 0) {
        *filter = (HandFilter){.position = {seen[0], seen[1]},
                               .smooth = {seen[0], seen[1]},
                               .seen = {seen[0], seen[1]}};
        return;
    }
    vec2 velocity;
    glm_vec2_sub(seen, filter->seen, velocity);
    glm_vec2_divs(velocity, seconds * palm, velocity);
    glm_vec2_lerp(filter->velocity, velocity, sample_weight(VELOCITY_CUTOFF, seconds),
                  filter->velocity);
    glm_vec2_copy(seen, filter->seen);

    float speed = fmaxf(glm_vec2_norm(filter->velocity) - TREMOR_SPEED, 0);
    glm_vec2_lerp(filter->smooth, seen,
                  sample_weight(RESTING_CUTOFF + CUTOFF_BY_SPEED * speed, seconds), filter->smooth);

    // The slack tightens in motion, so that it is centred again when the hand comes to rest.
    float slack = SLACK * palm / (1 + 4 * speed);
    float apart = glm_vec2_distance(filter->position, filter->smooth);
    if (apart > slack)
        glm_vec2_lerp(filter->position, filter->smooth, 1 - slack / apart, filter->position);
}
