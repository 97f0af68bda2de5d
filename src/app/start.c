#include "app/start.h"

#include "settings/preset.h"

static void override(Start *start, const SettingsPatch *patch) {
    settings_patch(&start->settings, patch);
    for (SettingId id = 0; id < SETTING_COUNT; id++) start->is_given[id] |= patch->has[id];
}

// Shapes bring their own scene, unless the user asks for another that can show them.
static bool wants_shapes_scene(const Start *start, const Options *options) {
    if (!start->shape_count || options->flags.has[SETTING_scene]) return false;
    if (!start->is_given[SETTING_scene]) return true;
    return options->shape_count && start->settings.scene != SCENE_FLUID;
}

bool start_resolve(Start *start, const Options *options, const Settings *base, GError **error) {
    *start = (Start){
        .settings = base ? *base : settings_default(),
        .shapes = options->shapes,
        .shape_count = options->shape_count,
    };
    SettingsPatch preset = {0};
    if (options->preset && !preset_load(options->preset, &preset, error)) return false;
    if (options->preset || options->replay) preset_apply(&start->settings, &preset);
    if (options->replay) {
        start->take = take_load(options->replay, error);
        if (!start->take) return false;
        const TakeOutline *outline = take_outline(start->take);
        override(start, &outline->settings);
        take_pin(start->take, &options->flags);
        if (!start->shape_count) {
            start->shapes = outline->shapes;
            start->shape_count = outline->shape_count;
        }
        // A preset restyles a performance: it does not move it to another scene or seed.
        preset.has[SETTING_scene] &= !outline->settings.has[SETTING_scene];
        preset.has[SETTING_seed] &= !outline->settings.has[SETTING_seed];
    }
    override(start, &preset);
    override(start, &options->flags);
    if (wants_shapes_scene(start, options)) start->settings.scene = SCENE_SHAPES;
    return true;
}

void start_clear(Start *start) {
    g_clear_pointer(&start->take, take_free);
}
