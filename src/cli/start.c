#include "cli/start.h"

#include "audio/decoder.h"
#include "scene/scene.h"
#include "settings/preset.h"

static void override(SettingsPatch *settings, const SettingsPatch *patch) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (patch->has[id]) patch_add(settings, &patch->values, id);
}

// Shapes bring their own scene, unless the user asks for another that can show them.
static bool wants_other_scene(const Opening *opening, const Options *options) {
    if (!opening->shapes.count || options->flags.has[SETTING_scene]) return false;
    if (scene_need(&opening->settings.values) != FORM_NONE) return false;
    return options->shape_count || !opening->settings.has[SETTING_scene];
}

// A file on the command line is meant to be seen.
static void put_files_to_use(Opening *opening, const Options *options) {
    Settings *settings = &opening->settings.values;
    const bool *is_flag = options->flags.has;
    if (wants_other_scene(opening, options)) settings->scene = SCENE_FOR_CONTENT;
    if (options->shape_count && scene_type(settings)->shows_by_emitter &&
        !is_flag[SETTING_emitter] && !settings->obstacle)
        settings->emitter = EMITTER_SHAPE;
    if (is_flag[SETTING_solid_file] && *settings->solid_file && !is_flag[SETTING_solid])
        settings->solid = SOLID_MESH;
}

static bool shows_its_shapes(const Settings *settings, const Options *options, GError **error) {
    ContentForm form = scene_type(settings)->shows;
    g_autofree char *scene = settings_format(settings, SETTING_scene);
    for (int i = 0; i < options->shape_count; i++) {
        if (form == FORM_NONE)
            return error_usage(error, "--scene %s shows no files or text; use --scene shapes",
                               scene);
        if (form == FORM_PICTURE && options->shapes[i].kind == EVENT_TEXT)
            return error_usage(error, "--text: the %s takes only pictures; use --scene shapes",
                               scene);
    }
    return true;
}

// A window plays on without a file, but an output would fail, perhaps after an hour.
static bool has_its_files(const Start *start, GError **error) {
    const Take *take = start->take;
    if (take && take_outline(take)->missing)
        return error_fail(error, "%s", take_outline(take)->missing);
    if (scene_need(&start->opening.settings.values) == FORM_NONE) return true;
    Events shapes = start->opening.shapes;
    for (const Event *shape = shapes.each; shape < shapes.each + shapes.count; shape++)
        if (shape->kind == EVENT_FILE && !g_file_test(shape->text, G_FILE_TEST_EXISTS) &&
            !(take && take_does_without(take, shape->text)))
            return error_fail(error, NO_SUCH_FILE, shape->text);
    return true;
}

static bool open_take(Start *start, const Options *options, SettingsPatch *preset, GError **error) {
    start->take = take_load(options->replay, error);
    if (!start->take) return false;
    Opening *opening = &start->opening;
    const Opening *takes = &take_outline(start->take)->opening;
    opening->settings.values.autopilot = AUTOMATIC; // a recording holds what it did
    override(&opening->settings, &takes->settings);
    take_pin(start->take, &options->flags);
    if (options->audio) take_drop_sound(start->take);
    if (preset->has[SETTING_field] || options->flags.has[SETTING_field])
        take_drop_opening_field(start->take);
    opening->conditions = takes->conditions;
    if (!opening->shapes.count) opening->shapes = takes->shapes;
    // A preset restyles a performance: it does not move it to another scene or seed.
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        preset->has[id] &= !(setting_table[id].flags & SETTING_RESTARTS && takes->settings.has[id]);
    return true;
}

bool start_resolve(Start *start, const Options *options, const Settings *base, GError **error) {
    *start = (Start){.opening = {.settings.values = base ? *base : settings_default(),
                                 .shapes = {options->shapes, options->shape_count}}};
    SettingsPatch *settings = &start->opening.settings, preset = {0};
    if (options->preset && !preset_load(options->preset, &preset, error)) return false;
    SettingsPatch look = preset_look(&preset);
    if (options->preset || options->replay) settings_patch(&settings->values, &look);
    if (options->replay && !open_take(start, options, &preset, error)) return false;
    override(settings, &preset);
    Drives drives = options->replaces_drives ? (Drives){0} : settings->values.drive;
    override(settings, &options->flags);
    if (!drives_put_all(&drives, &options->flags.values.drive, error)) return false;
    settings->values.drive = drives;
    put_files_to_use(&start->opening, options);
    return shows_its_shapes(&settings->values, options, error) &&
           (!options->output || has_its_files(start, error));
}

bool start_load_song(Start *start, const Options *options, GError **error) {
    Events *conditions = &start->opening.conditions;
    Event cue = {.kind = EVENT_AUDIO, .text = options->audio};
    start->conditions = g_new(Event, (size_t)conditions->count + 1);
    int count = 0;
    for (int i = 0; i < conditions->count; i++)
        *(conditions->each[i].kind == EVENT_AUDIO ? &cue : &start->conditions[count++]) =
            conditions->each[i];
    if (!cue.text || !*cue.text) return true;

    bool is_stream = options->audio && g_str_equal(options->audio, SOUND_STREAM);
    // A stream may never end.
    SongOptions how = {.as_live = is_stream,
                       .most_seconds =
                           is_stream && options->duration >= 0 ? options->duration + .1 : 0};
    start->song = cue.song = song_load(cue.text, how, error);
    if (!is_stream) start->conditions[count++] = cue;
    *conditions = (Events){start->conditions, count};
    return start->song;
}
