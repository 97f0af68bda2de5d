// Settings on their way to their base values. An ease changes the base at once, so the panel and
// presets see where it will end; only the frames see the way.
#pragma once

#include "input/event.h"

// Zero has none.
typedef struct {
    Settings from;
    struct Ease {
        double elapsed;
        float seconds; // 0 at rest
        Curve curve;
        bool has_begun; // the frame that hears of it shows its start
    } each[SETTING_COUNT];
} Eases;

// The rows of an EVENT_EASE leave from where they are now, on their way to the old `base`.
void eases_begin(Eases *eases, const Settings *base, const Event *event);

// Ends those whose base is about to change.
void eases_interrupt(Eases *eases, const Settings *base, const Settings *new_base);

void eases_advance(Eases *eases, double seconds);

// Turns base settings into those of this moment.
void eases_apply(const Eases *eases, Settings *settings);
