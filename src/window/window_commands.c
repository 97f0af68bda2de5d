// What the window does with events and commands, and the work that they start.
#include "cli/help.h"
#include "export/screenshot.h"
#include "platform/system.h"
#include "settings/preset.h"
#include "shape/picture_palette.h"
#include "window/window.h"

#include <glib/gstdio.h>

static const float LOOK_FADE_SECONDS = .5F;
enum { COLOURS_FROM_PICTURE = 5 };

void window_say(Window *window, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ui_say(window->ui, text, false);
}

void window_say_saved(Window *window, const char *what, const char *path) {
    window_say(window, "Saved %s as %s", what, path);
    puts(path);
    fflush(stdout);
}

void window_report(Window *window, const GError *error) {
    if (!error) return;
    help_complain(error->message);
    ui_say(window->ui, error->message, true);
}

static void apply(void *context, const Event *event) {
    Window *window = context;
    SceneKind scene = window->session.settings.scene;
    g_autoptr(GError) error = NULL;
    session_apply(&window->session, event, &error);
    window_report(window, error);
    bool recounts = event->kind == EVENT_SET && event->setting == SETTING_particles;
    if (recounts || scene != window->session.settings.scene) quality_reconsider(&window->quality);
}

static void note_change(Window *window) {
    window->has_unsaved_change = true;
    window->last_change = clock_seconds();
}

static void fade_from_present_look(Window *window) {
    if (!window->session.settings.reduce_motion)
        apply(window, &(Event){.kind = EVENT_FADE, .x = LOOK_FADE_SECONDS});
}

static void apply_for_user(void *context, const Event *event) {
    Window *window = context;
    if (event->kind == EVENT_POINTER && window->session.take) return; // the take has the pointers
    bool is_drag = event->kind == EVENT_POINTER && event->state >= POINTER_ATTRACT;
    if (is_drag || event->kind == EVENT_ORBIT || event->kind == EVENT_FILE ||
        event->kind == EVENT_TEXT)
        ui_dismiss_welcome(window->ui);
    if (event->kind == EVENT_SET && event->setting == SETTING_scene) fade_from_present_look(window);
    if (event->kind == EVENT_SET) note_change(window);
    apply(window, event);
}

static void set_for_user(Window *window, SettingId id, const char *text) {
    apply_for_user(window, &(Event){.kind = EVENT_SET, .setting = id, .text = text});
}

static bool take_look(Window *window, const Settings *settings, bool count_is_set, GError **error) {
    fade_from_present_look(window);
    if (!session_configure(&window->session, settings, count_is_set, error)) return false;
    note_change(window);
    quality_reconsider(&window->quality);
    return true;
}

static void load_preset(Window *window, const char *source, GError **error) {
    const Session *session = &window->session;
    SettingsPatch preset;
    if (!preset_load(source, &preset, error)) return;
    Settings settings = session->settings;
    preset_apply(&settings, &preset);
    bool count_is_set = session->count_is_set || settings.particles != session->settings.particles;
    take_look(window, &settings, count_is_set, error);
}

static void save_preset(Window *window, const char *name, GError **error) {
    if (!*name) {
        window_say(window, "Type a name for the preset first");
        return;
    }
    g_autofree char *path = preset_save_named(&window->session.settings, name, error);
    if (path) window_say_saved(window, "the preset", path);
}

static void stop_recording(Window *window, GError **error) {
    if (window->session.recorder && session_stop_recording(&window->session, error))
        window_say_saved(window, "the take", window->session.take_path);
}

static void start_recording(Window *window, GError **error) {
    g_autofree char *path = screenshot_claim_path(G_USER_DIRECTORY_VIDEOS, ".take", error);
    if (!path) return;
    if (session_record(&window->session, path, window_frame_size(window), error))
        window->is_paused = false;
    else
        g_unlink(path);
}

static void play_take(Window *window, const char *path, GError **error) {
    Session *session = &window->session;
    g_auto(Start) start = {0};
    if (!start_resolve(&start, &(Options){.replay = path}, &session->settings, error)) return;
    start.is_given[SETTING_particles] |= session->count_is_set;
    stop_recording(window, error);
    if (*error || !session_begin(session, &start, window_frame_size(window), error)) return;
    g_free(session->take_path);
    session->take_path = g_strdup(path);
    window->is_paused = false;
}

static void open_file(Window *window, const char *path, GError **error) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".ini")) {
        load_preset(window, path, error);
    } else if (g_str_has_suffix(lower, ".take")) {
        play_take(window, path, error);
    } else if (g_str_has_suffix(lower, ".glsl")) {
        set_for_user(window, SETTING_field, path);
        set_for_user(window, SETTING_scene, "flow");
    } else {
        apply_for_user(window, &(Event){.kind = EVENT_FILE, .text = path});
    }
}

// `setting` is the one that the file is for, or SETTING_COUNT for files to open.
static void open_dialog(Window *window, SettingId setting, GError **error) {
    if (window->dialog) return;
    bool opens = setting == SETTING_COUNT;
    g_auto(GStrv) command =
        system_file_dialog(opens ? "Open in curlfield" : "Choose a file", opens);
    window->dialog = child_start((const char *const *)command, NULL);
    window->dialog_setting = setting;
    if (!window->dialog)
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED,
                    "the file dialog needs %s; install it, or drop files on the window",
                    command[0]);
}

static void start_export(Window *window, const ExportOrder *order, GError **error) {
    if (order->of_take) stop_recording(window, error);
    if (!*error && !window->export_job.child)
        export_job_start(&window->export_job, &window->session, order, error);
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
        hands_stop(g_steal_pointer(&window->hands), window_scene_sink(window));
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
        (window->session.recorder ? stop_recording : start_recording)(window, &error);
        break;
    case COMMAND_CAMERA: toggle_camera(window); break;
    case COMMAND_ESCAPE:
        if (ui_shows_help(window->ui))
            ui_toggle_help(window->ui);
        else
            context_set_fullscreen(gl, false);
        break;
    case COMMAND_SCREENSHOT: window->wants_screenshot = true; break;
    case COMMAND_PRESET: load_preset(window, command->text, &error); break;
    case COMMAND_SAVE_PRESET: save_preset(window, command->text, &error); break;
    case COMMAND_DEFAULTS:
        if (take_look(window, &window->defaults, false, &error))
            window->remembered = (SettingsPatch){0};
        break;
    case COMMAND_OPEN: open_file(window, command->text, &error); break;
    case COMMAND_CHOOSE_FILES: open_dialog(window, SETTING_COUNT, &error); break;
    case COMMAND_CHOOSE_SETTING: open_dialog(window, command->setting, &error); break;
    case COMMAND_EXPORT: start_export(window, command->order, &error); break;
    case COMMAND_CANCEL_EXPORT: cancel_export(window); break;
    }
    window_report(window, error);
}

UserSink window_user_sink(Window *window) {
    return (UserSink){{apply_for_user, window}, obey};
}

EventSink window_scene_sink(Window *window) {
    return (EventSink){apply, window};
}

static void take_chosen_file(Window *window, const char *path) {
    SettingId id = window->dialog_setting;
    if (id == SETTING_COUNT) {
        obey(window, &(Command){.kind = COMMAND_OPEN, .text = path});
    } else if (setting_table[id].type == SETTING_PALETTE) {
        load_cancel(window->palette_picture);
        window->palette_picture = load_palette_picture(path);
        window->palette_setting = id;
    } else {
        set_for_user(window, id, path);
    }
}

static void tend_dialog(Window *window) {
    for (char *path; (path = child_read_line(window->dialog)); g_free(path))
        if (*path) take_chosen_file(window, path);
    // Closing it without a choice counts as a failure, and is none.
    if (child_is_done(window->dialog)) child_finish(g_steal_pointer(&window->dialog), NULL);
}

static void take_palette(Window *window) {
    g_autoptr(GError) error = NULL;
    Loaded loaded;
    if (!load_finish(g_steal_pointer(&window->palette_picture), &loaded, &error)) {
        window_report(window, error);
        return;
    }
    Palette palette = {0};
    palette.count = picture_palette(&loaded.picture, palette.colours, COLOURS_FROM_PICTURE);
    loaded_destroy(&loaded);
    g_autofree char *text = palette.count ? palette_format(&palette) : NULL;
    if (text)
        set_for_user(window, window->palette_setting, text);
    else
        window_say(window, "That picture is wholly transparent, and has no colours to take");
}

static void finish_export(Window *window) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = export_job_finish(&window->export_job, &error);
    if (path) window_say_saved(window, "the export", path);
    window_report(window, error);
}

bool window_tend(Window *window) {
    for (GError *problem; (problem = session_take_problem(&window->session)); g_error_free(problem))
        window_report(window, problem);
    if (window->dialog) tend_dialog(window);
    if (window->palette_picture && load_is_done(window->palette_picture)) take_palette(window);
    if (!window->export_job.child) return false;
    double before = window->export_job.progress;
    if (export_job_poll(&window->export_job)) finish_export(window);
    return window->export_job.progress != before;
}
