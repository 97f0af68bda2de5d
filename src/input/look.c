#include "input/look.h"

#include "settings/mix.h"

void look_plan(LookPlan *plan, const Settings *present, const SettingsPatch *look, float seconds,
               bool is_still) {
    *plan = (LookPlan){0};
    bool is_cut = false;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!look->has[id] || settings_agree(present, &look->values, id)) continue;
        bool moves = setting_can_move(id) && seconds > 0 && !is_still;
        patch_add(moves ? &plan->moves : &plan->jumps, &look->values, id);
        // A new emitter shows only in those who are born from now on.
        is_cut |= !moves && id != SETTING_drive && id != SETTING_emitter;
    }
    if (is_cut && seconds > 0)
        plan->events[plan->count++] = (Event){.kind = EVENT_FADE, .x = FADE_SECONDS};
    if (!patch_is_empty(&plan->jumps))
        plan->events[plan->count++] = (Event){.kind = EVENT_SET, .patch = &plan->jumps};
    if (!patch_is_empty(&plan->moves))
        plan->events[plan->count++] =
            (Event){.kind = EVENT_EASE, .patch = &plan->moves, .x = seconds};
}

SettingsPatch look_around_content(const SettingsPatch *look) {
    SettingsPatch around = *look;
    Settings defaults = settings_default();
    around.has[SETTING_scene] = false;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].flags & SETTING_CONTENT &&
            settings_agree(&look->values, &defaults, id))
            around.has[id] = false;
    return around;
}
