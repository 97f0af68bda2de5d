#include "engine/eases.h"

#include "settings/mix.h"

static float along(Curve curve, float time) {
    switch (curve) {
    case CURVE_LINEAR: return time;
    case CURVE_IN: return time * time;
    case CURVE_OUT: return time * (2 - time);
    default: return time * time * (3 - 2 * time);
    }
}

void eases_apply(const Eases *eases, Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const struct Ease *ease = &eases->each[id];
        if (ease->seconds > 0)
            settings_mix(settings, &eases->from, settings, id,
                         along(ease->curve, (float)(ease->elapsed / ease->seconds)));
    }
}

void eases_begin(Eases *eases, const Settings *base, const Event *event) {
    Settings present = *base;
    eases_apply(eases, &present);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (event->patch->has[id])
            eases->each[id] = (struct Ease){.seconds = event->x, .curve = event->curve};
        // Those at rest are kept current too: a colour on auto leaves from the palette.
        if (!eases->each[id].has_begun) settings_copy(&eases->from, &present, id);
    }
}

void eases_interrupt(Eases *eases, const Settings *base, const Settings *new_base) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!settings_agree(base, new_base, id)) eases->each[id] = (struct Ease){0};
}

void eases_advance(Eases *eases, double seconds) {
    for (struct Ease *ease = eases->each; ease < eases->each + SETTING_COUNT; ease++) {
        if (ease->seconds <= 0) continue;
        ease->elapsed += ease->has_begun ? seconds : 0;
        ease->has_begun = true;
        if (ease->elapsed >= ease->seconds - 1e-4) *ease = (struct Ease){0};
    }
}
