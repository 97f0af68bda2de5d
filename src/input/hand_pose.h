// What one frame says about a hand. Lengths are in palms, from the wrist to the middle knuckle, so
// that the distance from the camera does not matter.
#pragma once

#include "input/hand.h"

typedef struct {
    vec2 fingertip, pinch, centre; // mirrored, in picture heights
    float palm;                    // in picture heights

    // Between these two, a hand keeps the grip that it has.
    bool is_pinched;  // thumb and index fingertip meet, away from the other fingers
    bool is_released; // they are apart, or the index finger has curled up

    bool is_apart;  // thumb and index fingertip
    bool is_waving; // raised, with all fingers stretched
} HandPose;

HandPose hand_pose(const Hand *hand, float aspect);
