#include "cli/start.h"

#include "settings/preset.h"

#include <sys/stat.h>

static void override(Start *start, const SettingsPatch *patch) {
    settings_patch(&start->settings, patch);
    for (SettingId id = 0; id < SETTING_COUNT; id++) start->is_given[id] |= patch->has[id];
}

// Shapes bring their own scene, unless the user asks for another that can show them.
static bool wants_shapes_scene(const Start *start, const Options *options) {
    const Settings *settings = &start->settings;
    if (!start->shape_count || options->flags.has[SETTING_scene]) return false;
    if (!start->is_given[SETTING_scene]) return true;
    bool emits_shapes = settings->scene == SCENE_FLOW && settings->emitter == EMITTER_SHAPE;
    return options->shape_count && settings->scene != SCENE_FLUID && !emits_shapes;
}

// A file on the command line is meant to be seen.
static void put_files_to_use(Start *start, const Options *options) {
    Settings *settings = &start->settings;
    const bool *is_flag = options->flags.has;
    if (wants_shapes_scene(start, options)) settings->scene = SCENE_SHAPES;
    if (options->shape_count && settings->scene == SCENE_FLOW && !is_flag[SETTING_emitter])
        settings->emitter = EMITTER_SHAPE;
    if (is_flag[SETTING_solid_file] && *settings->solid_file && !is_flag[SETTING_solid])
        settings->solid = SOLID_MESH;
}

static bool shows_its_shapes(const Start *start, const Options *options, GError **error) {
    SceneKind scene = start->settings.scene;
    for (int i = 0; i < options->shape_count; i++) {
        if (scene == SCENE_SWARM)
            return error_usage(error, "--scene swarm shows no files or text; use --scene shapes");
        if (scene == SCENE_FLUID && options->shapes[i].kind == EVENT_TEXT)
            return error_usage(error, "--text: the fluid takes only pictures; use --scene shapes");
    }
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat x, y;
    return a && b && stat(a, &x) == 0 && stat(b, &y) == 0 && x.st_dev == y.st_dev &&
           x.st_ino == y.st_ino;
}

static bool spares_inputs(const char *flag, const char *path, const Start *start,
                          const Options *options, GError **error) {
    bool is_input = is_same_file(path, options->replay) || is_same_file(path, options->hands) ||
                    is_same_file(path, options->preset);
    for (int i = 0; i < start->shape_count; i++)
        is_input |=
            start->shapes[i].kind == EVENT_FILE && is_same_file(path, start->shapes[i].text);
    return !is_input ||
           error_usage(error, "%s: %s is also an input; choose another name", flag, path);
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
        // A window plays on without the file, but an output would fail, perhaps after an hour.
        if (options->output && outline->missing) return error_fail(error, "%s", outline->missing);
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
    put_files_to_use(start, options);
    return shows_its_shapes(start, options, error) &&
           spares_inputs("--output", options->output, start, options, error) &&
           spares_inputs("--record", options->record, start, options, error);
}

void start_clear(Start *start) {
    g_clear_pointer(&start->take, take_free);
}
