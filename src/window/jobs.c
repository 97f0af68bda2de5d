#include "window/jobs.h"

#include "shape/picture_palette.h"
#include "window/commands.h"
#include "window/controllers.h"
#include "window/hearing.h"
#include "window/looks.h"
#include "window/messages.h"
#include "window/user.h"

enum { COLOURS_FROM_PICTURE = 5 };

static void take_chosen_file(Window *window, const char *path) {
    SettingId id = window->dialog_setting;
    if (window->dialog_is_for_song) {
        hearing_choose(window, path);
    } else if (id == SETTING_COUNT) {
        command_send(window_user_sink(window), &(Command){.kind = COMMAND_OPEN, .text = path});
    } else if (setting_table[id].type == SETTING_PALETTE) {
        load_cancel(window->palette_picture);
        window->palette_picture = load_palette_picture(path);
        window->palette_setting = id;
    } else {
        user_set(window, id, path);
    }
}

static void tend_dialog(Window *window) {
    for (char *path; (path = child_read_line(window->dialog)); g_free(path))
        if (*path) take_chosen_file(window, path);
    g_autoptr(GError) error = NULL;
    if (child_is_done(window->dialog)) child_finish(g_steal_pointer(&window->dialog), &error);
    window_report(window, error);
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
        user_set(window, window->palette_setting, text);
    else
        window_say(window, "That picture is wholly transparent, and has no colours to take");
}

static void finish_export(Window *window) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = export_job_finish(&window->export_job, &error);
    if (path) window_say_saved(window, "the export", path);
    window_report(window, error);
}

// Drawing them waits until the window has found its pace, and never disturbs a performance.
static bool tend_thumbnails(Window *window) {
    double patience = window->gpu->tuning->is_the_cpu ? 10 : 1;
    return thumbnails_tend(window->thumbnails, clock_seconds() > window->started + patience &&
                                                   !window->projector.window && !window->is_kiosk &&
                                                   !window->player.recorder);
}

bool window_tend(Window *window) {
    for (GError *problem; (problem = player_take_problem(&window->player)); g_error_free(problem))
        window_report(window, problem);
    if (window->dialog) tend_dialog(window);
    if (!window->dialog) window->dialog_is_for_song = false;
    if (window->palette_picture && load_is_done(window->palette_picture)) take_palette(window);
    looks_tend(window);
    if (projector_tend(&window->projector, &window->context)) window_announce_projector(window);
    bool has_news = controllers_tend(window, window_user_sink(window));
    has_news |= tend_thumbnails(window);
    if (!window->export_job.child) return has_news;
    double before = window->export_job.progress;
    if (export_job_poll(&window->export_job)) finish_export(window);
    return has_news || window->export_job.progress != before;
}
