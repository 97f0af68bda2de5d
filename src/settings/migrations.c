#include "settings/migrations.h"

// A file from before version `since` has `value`, unless it says otherwise.
static const struct {
    StoredKind kind;
    int since;
    SettingId setting;
    const char *value;
} migrations[] = {
    {STORED_TAKE, 2, SETTING_fluid_rate, "60"}, {STORED_TAKE, 2, SETTING_wake, "0"},
    {STORED_TAKE, 2, SETTING_clip, "none"},     {STORED_TAKE, 2, SETTING_restyle, "off"},
    {STORED_PRESET, 2, SETTING_restyle, "off"},
};

int stored_version(StoredKind kind G_GNUC_UNUSED) {
    return 2;
}

void migrate(StoredKind kind, int version, SettingsPatch *settings) {
    for (size_t i = 0; i < G_N_ELEMENTS(migrations); i++) {
        SettingId id = migrations[i].setting;
        // A preset has no past in a scene other than its own.
        if (kind == STORED_PRESET &&
            !(settings->has[SETTING_scene] && setting_matters(id, settings->values.scene)))
            continue;
        if (migrations[i].kind == kind && version < migrations[i].since && !settings->has[id])
            patch_parse(settings, id, migrations[i].value, NULL);
    }
}
