// Hands as a camera sees them, and the line of JSON that carries them from the tracker.
#pragma once

#include <cglm/types.h>
#include <stdbool.h>

enum { MOST_HANDS = 2, HAND_LANDMARKS = 21, HAND_BONES = 21 };

// After the wrist come four landmarks a finger, from its base to its tip.
typedef enum {
    WRIST = 0,
    THUMB_TIP = 4,
    INDEX_BASE = 5,
    INDEX_TIP = 8,
    MIDDLE_BASE = 9,
    RING_BASE = 13,
    LITTLE_BASE = 17,
} Landmark;

// x and y run from 0 to 1 across the picture from its top left. z is the depth behind the wrist,
// in the units of x.
typedef struct {
    vec3 landmarks[HAND_LANDMARKS];
} Hand;

typedef struct {
    double time;  // seconds
    float aspect; // the picture's width over its height; 0 when it is not known
    int count;
    Hand hands[MOST_HANDS];
} HandFrame;

// The pairs of landmarks that a drawing of the skeleton joins.
extern const unsigned char hand_bones[HAND_BONES][2];

// {"time": SECONDS, "hands": [[[x, y, z], ...], ...]}, with "aspect" last if it is known. Free
// with g_free.
char *hand_frame_format(const HandFrame *frame);

// Reads what hand_frame_format writes. False for any other line.
bool hand_frame_parse(const char *line, HandFrame *frame);
