#include "window/looks.h"

#include "scene/scene.h"
#include "settings/preset.h"
#include "settings/preset_keys.h"
#include "settings/surprise.h"
#include "window/messages.h"
#include "window/user.h"

#include <errno.h>
#include <glib/gstdio.h>

void looks_watch(Window *window, const char *source) {
    WatchedLook *watched = &window->watched_look;
    g_free(watched->path);
    watched->path = source ? preset_file(source) : NULL;
    field_watch_reset(&watched->file, watched->path);
    SettingsPatch preset = {0};
    if (watched->path) preset_load(watched->path, &preset, NULL);
    watched->look = preset_look(&preset);
}

void looks_load(Window *window, const char *source, float seconds, GError **error) {
    SettingsPatch preset;
    if (!preset_load(source, &preset, error)) return;
    SettingsPatch look = preset_look(&preset);
    user_turn_into(window, &look, seconds);
    looks_watch(window, source);
}

void looks_tend(Window *window) {
    WatchedLook *watched = &window->watched_look;
    if (!watched->path || !field_watch_poll(&watched->file, watched->path)) return;
    g_autoptr(GError) error = NULL;
    SettingsPatch preset;
    if (!preset_load(watched->path, &preset, &error)) {
        window_report(window, error);
        return;
    }
    SettingsPatch look = preset_look(&preset), changes = look;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        changes.has[id] &= !settings_agree(&look.values, &watched->look.values, id);
    watched->look = look;
    user_turn_into(window, &changes, FADE_SECONDS);
    ui_reread_presets(window->ui);
}

void looks_save(Window *window, const Command *command, GError **error) {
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
    if (!preset_save(&all, path, command->is_confirmed, error)) return;
    window_say_saved(window, "the preset", path);
    looks_watch(window, path);
}

void looks_delete(Window *window, const Command *command, GError **error) {
    if (!command->is_confirmed) {
        g_autofree char *question = g_strdup_printf(
            "Delete the preset \u201c%s\u201d? That cannot be undone.", command->text);
        ui_ask(window->ui, question, "Delete", command);
        return;
    }
    g_autofree char *path = preset_path_of_name(command->text, error);
    if (path && g_unlink(path) != 0)
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "cannot delete %s: %s", path,
                    g_strerror(errno));
    else if (path)
        preset_put_on_key(command->text, 0, error);
}

void looks_rename(const Command *command, GError **error) {
    int key = preset_own_key(command->text);
    if (preset_rename(command->text, command->new_name, error) && key)
        preset_put_on_key(command->new_name, key, error);
}

void looks_surprise(Window *window) {
    const Settings *settings = window_settings(window);
    bool keeps_scene =
        engine_status(window->player.engine).shown || scene_type(settings)->is_painted;
    SettingsPatch look =
        surprise_look(&(Random){(uint64_t)g_get_real_time()}, settings, keeps_scene);
    user_turn_into(window, &look, USUAL_TRANSITION);
    looks_watch(window, NULL);
}

void looks_crossfade(Window *window, double position) {
    const Settings *settings = window_settings(window);
    bool keeps_shapes =
        settings->scene == SCENE_FOR_CONTENT && engine_status(window->player.engine).shown;
    crossfader_move(&window->crossfader, position, settings, keeps_shapes,
                    (EventSink){user_apply, window});
}
