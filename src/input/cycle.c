#include "input/cycle.h"

#include "settings/preset.h"

static bool is_colouring(SettingId id) {
    SettingType type = setting_table[id].type;
    return type == SETTING_COLOUR || type == SETTING_PALETTE;
}

static Settings look_at(const Cycle *cycle, char **names, bool keeps_shapes) {
    Settings look = cycle->own;
    SettingsPatch preset;
    if (cycle->place == 0 || !preset_load(names[cycle->place - 1], &preset, NULL)) return look;
    SettingsPatch whole = preset_look(&preset);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        whole.has[id] &= !keeps_shapes || is_colouring(id);
    settings_patch(&look, &whole);
    return look;
}

void cycle_advance(Cycle *cycle, const Settings *present, bool keeps_shapes, EventSink sink) {
    if (!cycle->has_begun || !looks_agree(present, &cycle->last_sent)) cycle->own = *present;
    cycle->has_begun = true;
    g_auto(GStrv) names = preset_built_in_names();
    unsigned count = g_strv_length(names) + 1;
    for (unsigned tries = 0; tries < count; tries++) {
        cycle->place = (cycle->place + 1) % count;
        cycle->last_sent = look_at(cycle, names, keeps_shapes);
        if (!looks_agree(present, &cycle->last_sent)) break;
    }
    SettingsPatch look = patch_of_all(&cycle->last_sent, SETTING_MACHINE);
    event_send_look(sink, &look, USUAL_TRANSITION);
}
