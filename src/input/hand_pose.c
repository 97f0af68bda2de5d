#include "input/hand_pose.h"

#include <cglm/vec2.h>
#include <cglm/vec3.h>

// From thumb to index fingertip. The tracker sees 0.15 in a real pinch, and as little as 0.26 when
// the thumb is on the middle finger.
static const float PINCH_CLOSES = 0.22f, PINCH_OPENS = 0.5f;

// From index to middle fingertip. In a fist, a resting hand or a signed O, they lie side by side.
static const float FINGERS_APART = 0.35f;

// How far a fingertip reaches from the wrist, over how far its knuckle does.
static const float CURLED = 1, PINCHING = 1.15f, STRETCHED = 1.4f;

// The sine of the palm's slope in the picture. An arm that hangs or is held out makes no gesture.
static const float HANGING = -0.3f, RAISED = 0.5f;

enum { TO_TIP = 3 }; // from a finger's base

static float reach_of(vec3 *at, int base) {
    return glm_vec3_distance(at[WRIST], at[base + TO_TIP]) /
           fmaxf(glm_vec3_distance(at[WRIST], at[base]), 1e-3f);
}

HandPose hand_pose(const Hand *hand, float aspect) {
    vec3 at[HAND_LANDMARKS];
    for (int i = 0; i < HAND_LANDMARKS; i++) {
        const float *seen = hand->landmarks[i];
        glm_vec3_copy((vec3){(1 - seen[0]) * aspect, seen[1], seen[2] * aspect}, at[i]);
    }
    // A palm that leans toward the camera looks short, but keeps its width.
    HandPose pose = {.palm = fmaxf(glm_vec3_distance(at[WRIST], at[MIDDLE_BASE]),
                                   1.3f * glm_vec3_distance(at[INDEX_BASE], at[LITTLE_BASE]))};
    pose.palm = fmaxf(pose.palm, 1e-3f);
    glm_vec2_copy(at[INDEX_TIP], pose.fingertip);
    glm_vec2_lerp(at[THUMB_TIP], at[INDEX_TIP], 0.5f, pose.pinch);
    glm_vec2_lerp(at[WRIST], at[MIDDLE_BASE], 0.5f, pose.centre);

    float gap = glm_vec3_distance(at[THUMB_TIP], at[INDEX_TIP]) / pose.palm;
    float spread = glm_vec3_distance(at[INDEX_TIP], at[MIDDLE_BASE + TO_TIP]) / pose.palm;
    float slope = (at[WRIST][1] - at[MIDDLE_BASE][1]) / pose.palm;
    float index_reach = reach_of(at, INDEX_BASE);
    pose.is_apart = gap >= PINCH_OPENS;
    pose.is_pinched =
        gap < PINCH_CLOSES && spread > FINGERS_APART && index_reach > PINCHING && slope > HANGING;
    pose.is_released = pose.is_apart || index_reach < CURLED;
    pose.is_waving = pose.is_apart && slope > RAISED;
    for (int base = INDEX_BASE; base <= LITTLE_BASE; base += 4)
        pose.is_waving &= reach_of(at, base) > STRETCHED;
    return pose;
}
