// How one look turns into another.
#pragma once

#include "input/event.h"

// What EVENT_LOOK comes to: a fade that covers what cannot move, the change of that, and an ease
// of all the rest. The events point into the plan, which must therefore stay in place.
typedef struct {
    Event events[3];
    int count;
    SettingsPatch jumps, moves;
} LookPlan;

// With `is_still`, no time will pass for settings to move in, and so everything fades.
void look_plan(LookPlan *plan, const Settings *present, const SettingsPatch *look, float seconds,
               bool is_still);

// `look` as it applies to the user's shapes: it leaves the scene, and what it does not say of how
// they are placed.
SettingsPatch look_around_content(const SettingsPatch *look);
