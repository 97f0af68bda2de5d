#include "window/commands.h"

#include "audio/decoder.h"
#include "platform/system.h"
#include "settings/preset_keys.h"
#include "window/controllers.h"
#include "window/hearing.h"
#include "window/looks.h"
#include "window/messages.h"
#include "window/takes.h"
#include "window/user.h"

static void restore_defaults(Window *window, const Command *command) {
    if (!command->is_confirmed) {
        ui_ask(window->ui, "Restore every setting to its default? Ctrl+Z brings this look back.",
               "Restore", command);
        return;
    }
    SettingsPatch all = patch_of_all(&window->defaults, 0);
    if (!user_take_look(window, &all)) return;
    user_apply(window, &(Event){.kind = EVENT_FREE_COUNT});
    window->remembered = (SettingsPatch){0};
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
        looks_load(window, path, USUAL_TRANSITION, error);
    else if (g_str_has_suffix(lower, ".take"))
        takes_play(window, path, error);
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
    if (order->of_take) takes_stop_recording(window, error);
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

void window_start_camera(Window *window) {
    const Options *options = window->options;
    const char *source = options_camera_source(options);
    CameraUse use = {options->hands || !source, options->camera || !source};
    g_autoptr(GError) error = NULL;
    window->hands = hands_start(source ? source : HANDS_FIRST_CAMERA, use, HANDS_LIVE, &error);
    window_report(window, error);
}

void window_stop_camera(Window *window) {
    hands_stop(g_steal_pointer(&window->hands), player_sink(&window->player));
    engine_watch(window->player.engine, NULL);
}

static bool turned(bool is_on, Turn turn) {
    return turn == TURN_OVER ? !is_on : turn == TURN_ON;
}

static void turn_blackout(Window *window, Turn turn) {
    bool is_black = turned(engine_status(window->player.engine).is_black, turn);
    event_send(player_sink(&window->player), &(Event){.kind = EVENT_BLACKOUT, .x = is_black});
}

static void toggle_kiosk(Window *window) {
    window->is_kiosk = !window->is_kiosk;
    window->is_paused = window->controllers.is_learning = false;
    window->guide = (Size){0};
    if (window->is_kiosk) context_set_fullscreen(&window->context, true);
}

static void escape(Window *window) {
    if (ui_escape(window->ui)) return;
    if (window->controllers.is_learning)
        controllers_obey(window, &(Command){.kind = COMMAND_LEARN}, NULL);
    else if (context_is_fullscreen(&window->context))
        context_set_fullscreen(&window->context, false);
    else if (player_drop_take(&window->player))
        window_say(window, "The take has stopped");
}

static void choose_projector(Window *window, int display) {
    projector_choose(&window->projector, display);
    projector_tend(&window->projector, &window->context);
    if (display >= 0) window_announce_projector(window);
}

static void obey(void *context, const Command *command) {
    Window *window = context;
    const Context *gl = &window->context;
    g_autoptr(GError) error = NULL;
    if (controllers_catch(window, NULL, command)) return;
    switch (command->kind) {
    case COMMAND_QUIT: window->has_quit = true; break;
    case COMMAND_PAUSE: window->is_paused = turned(window->is_paused, command->turn); break;
    case COMMAND_BLACKOUT: turn_blackout(window, command->turn); break;
    case COMMAND_KIOSK: toggle_kiosk(window); break;
    case COMMAND_PANEL: ui_toggle_panel(window->ui); break;
    case COMMAND_HELP: ui_toggle_help(window->ui); break;
    case COMMAND_FULLSCREEN: context_set_fullscreen(gl, !context_is_fullscreen(gl)); break;
    case COMMAND_RECORD:
        (window->player.recorder ? takes_stop_recording : takes_start_recording)(window, &error);
        break;
    case COMMAND_CAMERA: (window->hands ? window_stop_camera : window_start_camera)(window); break;
    case COMMAND_ESCAPE: escape(window); break;
    case COMMAND_SCREENSHOT: window->wants_screenshot = true; break;
    case COMMAND_UNDO:
    case COMMAND_REDO: user_travel(window, command->kind == COMMAND_REDO); break;
    case COMMAND_SAVE_PIECE: takes_save_piece(window, &error); break;
    case COMMAND_PRESET:
        looks_load(window, command->text,
                   command->has_amount ? (float)command->amount : USUAL_TRANSITION, &error);
        break;
    case COMMAND_SAVE_PRESET: looks_save(window, command, &error); break;
    case COMMAND_DELETE_PRESET: looks_delete(window, command, &error); break;
    case COMMAND_RENAME_PRESET: looks_rename(command, &error); break;
    case COMMAND_KEY_PRESET: preset_put_on_key(command->text, command->index, &error); break;
    case COMMAND_SURPRISE: looks_surprise(window); break;
    case COMMAND_DEFAULTS: restore_defaults(window, command); break;
    case COMMAND_TYPE_SETTING: user_set(window, command->setting, command->text); break;
    case COMMAND_OPEN: open_file(window, command->text, &error); break;
    case COMMAND_CHOOSE_FILES: open_dialog(window, SETTING_COUNT, &error); break;
    case COMMAND_CHOOSE_SETTING: open_dialog(window, command->setting, &error); break;
    case COMMAND_EXPORT: start_export(window, command->order, &error); break;
    case COMMAND_CANCEL_EXPORT: cancel_export(window); break;
    case COMMAND_FRAME: window->guide = command->size; break;
    case COMMAND_HEAR: hearing_choose(window, command->text); break;
    case COMMAND_CHOOSE_SONG:
        window->dialog_is_for_song |= !window->dialog;
        open_dialog(window, SETTING_COUNT, &error);
        break;
    case COMMAND_SEEK: hearing_seek(window, command->amount); break;
    case COMMAND_TAP: tap_tempo_tap(&window->hearing.taps, clock_seconds()); break;
    case COMMAND_FORGET_TAPS: window->hearing.taps = (TapTempo){0}; break;
    case COMMAND_KEEP_MOMENT:
    case COMMAND_SHOW_MOMENT:
    case COMMAND_REMOVE_MOMENT:
    case COMMAND_TIME_MOMENT:
    case COMMAND_PLAY_BOARD: takes_obey_board(window, command, &error); break;
    case COMMAND_PROJECTOR: choose_projector(window, command->index); break;
    case COMMAND_LOAD_FADER:
        crossfader_load(&window->crossfader, command->index, command->text, &error);
        break;
    case COMMAND_CROSSFADE: looks_crossfade(window, command->amount); break;
    case COMMAND_OSC:
    case COMMAND_MIDI:
    case COMMAND_LEARN:
    case COMMAND_UNBIND: controllers_obey(window, command, &error); break;
    }
    window_report(window, error);
}

UserSink window_user_sink(Window *window) {
    return (UserSink){{user_apply, window}, obey};
}
