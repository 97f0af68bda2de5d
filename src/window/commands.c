#include "window/commands.h"

#include "audio/decoder.h"
#include "cli/start.h"
#include "export/screenshot.h"
#include "platform/system.h"
#include "settings/preset.h"
#include "window/hearing.h"
#include "window/messages.h"
#include "window/user.h"

#include <glib/gstdio.h>

static void load_preset(Window *window, const char *source, GError **error) {
    SettingsPatch preset;
    if (!preset_load(source, &preset, error)) return;
    SettingsPatch look = preset_look(&preset);
    user_turn_into(window, &look);
}

static void save_preset(Window *window, const Command *command, GError **error) {
    if (!*command->text) {
        window_say(window, "Type a name for the preset first");
        return;
    }
    g_autofree char *path = preset_path_of_name(command->text, error);
    if (!path) return;
    if (!command->is_confirmed && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *question = g_strdup_printf(
            "You already have a preset called \u201c%s\u201d. Replace it with this look?",
            command->text);
        ui_ask(window->ui, question, "Replace", command);
        return;
    }
    SettingsPatch all = patch_of_all(window_settings(window), 0);
    if (preset_save(&all, path, command->is_confirmed, error))
        window_say_saved(window, "the preset", path);
}

static void restore_defaults(Window *window, const Command *command) {
    if (!command->is_confirmed) {
        ui_ask(window->ui,
               "Restore every setting to its default? This look is lost unless you have saved it.",
               "Restore", command);
        return;
    }
    SettingsPatch all = patch_of_all(&window->defaults, 0);
    if (!user_take_look(window, &all)) return;
    user_apply(window, &(Event){.kind = EVENT_FREE_COUNT});
    window->remembered = (SettingsPatch){0};
}

static void stop_recording(Window *window, GError **error) {
    if (window->player.recorder && player_stop_recording(&window->player, error))
        window_say_saved(window, "the take", window->take_path);
}

static void begin_take(Window *window, const char *path) {
    g_free(window->take_path);
    window->take_path = g_strdup(path);
    window->is_paused = false;
}

static void start_recording(Window *window, GError **error) {
    g_autofree char *path = screenshot_claim_path(G_USER_DIRECTORY_VIDEOS, ".take", error);
    if (!path) return;
    if (player_record(&window->player, path, window_frame_size(window), error))
        begin_take(window, path);
    else
        g_unlink(path);
}

static void play_take(Window *window, const char *path, GError **error) {
    stop_recording(window, error);
    g_auto(Start) start = {0};
    if (*error ||
        !start_resolve(&start, &(Options){.replay = path}, window_settings(window), error))
        return;
    start.opening.settings.has[SETTING_particles] |=
        engine_status(window->player.engine).count_is_set;
    if (player_begin(&window->player, window_engine_params(window), &start, error))
        begin_take(window, path);
}

static void play_shot(Window *window, GError **error) {
    g_autofree char *path = screenshot_claim_path(G_USER_DIRECTORY_VIDEOS, ".take", error);
    if (!path) return;
    if (!storyboard_save(&window->storyboard, *engine_describe(window->player.engine, false), path,
                         error)) {
        g_unlink(path);
        return;
    }
    window_say_saved(window, "the shot", path);
    play_take(window, path, error);
}

static void keep_moment(Window *window) {
    if (!storyboard_keep(&window->storyboard, window_settings(window)))
        window_say(window, "A shot holds %d moments at most", MOST_MOMENTS);
}

static void show_moment(Window *window, int index) {
    SettingsPatch look = storyboard_look(&window->storyboard, index);
    user_take_look(window, &look);
}

static void open_field(Window *window, const char *path, GError **error) {
    SettingsPatch patch = {.has[SETTING_scene] = true};
    for (patch.values.scene = window_settings(window)->scene;
         !setting_matters(SETTING_field, patch.values.scene);)
        patch.values.scene = (patch.values.scene + 1) % SCENE_COUNT;
    if (patch_parse(&patch, SETTING_field, path, error)) user_take_look(window, &patch);
}

static void open_file(Window *window, const char *path, GError **error) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".ini"))
        load_preset(window, path, error);
    else if (g_str_has_suffix(lower, ".take"))
        play_take(window, path, error);
    else if (g_str_has_suffix(lower, ".glsl"))
        open_field(window, path, error);
    else if (decoder_is_sound_name(path))
        hearing_choose(window, path);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        user_apply(window, &(Event){.kind = EVENT_FILE, .text = path});
    else
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, NO_SUCH_FILE, path);
}

// `setting` is the one that the file is for, or SETTING_COUNT for files to open.
static void open_dialog(Window *window, SettingId setting, GError **error) {
    if (window->dialog) return;
    bool opens = setting == SETTING_COUNT;
    g_auto(GStrv) command =
        system_file_dialog(opens ? "Open in curlfield" : "Choose a file", opens);
    window->dialog = child_start((const char *const *)command, error);
    window->dialog_setting = setting;
}

static void start_export(Window *window, const ExportOrder *order, GError **error) {
    if (order->of_take) stop_recording(window, error);
    if (!*error && !window->export_job.child)
        export_job_start(&window->export_job, &window->player,
                         order->of_take ? window->take_path : NULL, order, error);
}

static void cancel_export(Window *window) {
    g_autofree char *path = export_job_finish(&window->export_job, NULL);
    if (path)
        window_say_saved(window, "the export", path);
    else
        window_say(window, "The export was cancelled, and nothing was kept");
}

void window_start_hands(Window *window, const char *source) {
    g_autoptr(GError) error = NULL;
    window->hands = hands_start(source, HANDS_LIVE, &error);
    window_report(window, error);
}

static void toggle_camera(Window *window) {
    if (window->hands)
        hands_stop(g_steal_pointer(&window->hands), player_sink(&window->player));
    else
        window_start_hands(window,
                           window->options->hands ? window->options->hands : HANDS_FIRST_CAMERA);
}

static void obey(void *context, const Command *command) {
    Window *window = context;
    const Context *gl = &window->context;
    g_autoptr(GError) error = NULL;
    switch (command->kind) {
    case COMMAND_QUIT: window->has_quit = true; break;
    case COMMAND_PAUSE: window->is_paused = !window->is_paused; break;
    case COMMAND_PANEL: ui_toggle_panel(window->ui); break;
    case COMMAND_HELP: ui_toggle_help(window->ui); break;
    case COMMAND_FULLSCREEN: context_set_fullscreen(gl, !context_is_fullscreen(gl)); break;
    case COMMAND_RECORD:
        (window->player.recorder ? stop_recording : start_recording)(window, &error);
        break;
    case COMMAND_CAMERA: toggle_camera(window); break;
    case COMMAND_ESCAPE:
        if (!ui_escape(window->ui)) context_set_fullscreen(gl, false);
        break;
    case COMMAND_SCREENSHOT: window->wants_screenshot = true; break;
    case COMMAND_PRESET: load_preset(window, command->text, &error); break;
    case COMMAND_SAVE_PRESET: save_preset(window, command, &error); break;
    case COMMAND_DEFAULTS: restore_defaults(window, command); break;
    case COMMAND_TYPE_SETTING: user_set(window, command->setting, command->text); break;
    case COMMAND_OPEN: open_file(window, command->text, &error); break;
    case COMMAND_CHOOSE_FILES: open_dialog(window, SETTING_COUNT, &error); break;
    case COMMAND_CHOOSE_SETTING: open_dialog(window, command->setting, &error); break;
    case COMMAND_EXPORT: start_export(window, command->order, &error); break;
    case COMMAND_CANCEL_EXPORT: cancel_export(window); break;
    case COMMAND_HEAR: hearing_choose(window, command->text); break;
    case COMMAND_CHOOSE_SONG:
        window->dialog_is_for_song |= !window->dialog;
        open_dialog(window, SETTING_COUNT, &error);
        break;
    case COMMAND_SEEK: hearing_seek(window, command->seconds); break;
    case COMMAND_TAP: tap_tempo_tap(&window->hearing.taps, clock_seconds()); break;
    case COMMAND_FORGET_TAPS: window->hearing.taps = (TapTempo){0}; break;
    case COMMAND_KEEP_MOMENT: keep_moment(window); break;
    case COMMAND_SHOW_MOMENT: show_moment(window, command->moment); break;
    case COMMAND_REMOVE_MOMENT: storyboard_remove(&window->storyboard, command->moment); break;
    case COMMAND_TIME_MOMENT:
        window->storyboard.each[command->moment].seconds = (float)command->seconds;
        break;
    case COMMAND_PLAY_SHOT: play_shot(window, &error); break;
    }
    window_report(window, error);
}

UserSink window_user_sink(Window *window) {
    return (UserSink){{user_apply, window}, obey};
}
