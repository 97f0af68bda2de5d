// What signals do to the settings of a frame, and the limit that keeps that from flashing.
#pragma once

#include "settings/settings.h"

void drive_settings(Settings *settings, const Signals *signals);

enum { MOST_SWINGS = 3 };

// A flash is a change and its return. The limit counts the rises, of all signals together, that
// are large enough for their drives to make one. While MOST_SWINGS lie within the last second and
// a bit, a signal is held just under that size. Starts zeroed.
typedef struct {
    Signals passed;
    struct Swing {
        float heard;   // at the frame before
        float extreme; // the lowest value since it last fell, or the highest since it rose
        bool is_up;
    } each[HEARD_SIGNALS];
    double recent[MOST_SWINGS]; // seconds until each of the latest is forgotten, the newest first
} FlashLimit;

// Brings `limit->passed` up to date.
void flash_limit_advance(FlashLimit *limit, const Settings *settings, const Signals *heard,
                         double seconds);
