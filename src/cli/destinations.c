#include "cli/destinations.h"

#include "base/file_guard.h"
#include "cli/help.h"
#include "cli/start.h"
#include "export/format.h"
#include "settings/preset.h"
#include "shape/load.h"

static void protect_inputs(const Options *options, const Start *start) {
    if (options->hands) file_guard_protect(options->hands, NULL);
    if (options->camera) file_guard_protect(options->camera, NULL);
    if (options->audio) file_guard_protect(options->audio, NULL);
    for (int i = 0; i < options->shape_count; i++)
        if (options->shapes[i].kind == EVENT_FILE)
            file_guard_protect(options->shapes[i].text, NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const char *path = settings_field((Settings *)&start->opening.settings.values, id);
        if (setting_table[id].flags & SETTING_FILE && *path) file_guard_protect(path, NULL);
    }
}

// A model's textures are inputs too, even if its turn would never come. Finding them takes a
// moment, so it is done only when there is a file to lose.
static void protect_what_inputs_name(void) {
    g_auto(GStrv) paths = file_guard_paths();
    for (char **path = paths; *path; path++) {
        Loaded loaded;
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR) ||
            !load_finish(load_list_files(*path), &loaded, NULL))
            continue;
        for (char **named = loaded.files_read; named && *named; named++)
            file_guard_protect(*named, NULL);
        loaded_destroy(&loaded);
    }
}

bool destinations_check(const Options *options, const char *preset_path, GError **error) {
    g_auto(Start) start = {0};
    if (!start_resolve(&start, options, NULL, error)) return false;
    protect_inputs(options, &start);
    if (options->output && g_file_test(options->output, G_FILE_TEST_EXISTS))
        protect_what_inputs_name();
    if (preset_path) file_guard_protect(preset_path, PRESET_WRITER);
    if (options->record) file_guard_protect(options->record, TAKE_WRITER);
    return (!options->output || file_guard_allows(options->output, OUTPUT_WRITER, error)) &&
           (!options->record || take_recorder_check(options->record, error));
}

static bool check_frame(const char *pattern, int64_t frame, GError **error) {
    g_autofree char *path = format_frame_path(pattern, frame);
    return file_guard_allows(path, OUTPUT_WRITER, error);
}

bool destinations_check_frames(const char *pattern, int64_t frames, GError **error) {
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int64_t replaced = 0, first_later = G_MAXINT64, last = -1;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int64_t frame = format_frame_of_name(pattern, name);
        if (frame >= frames) last = MAX(last, frame), first_later = MIN(first_later, frame);
        if (frame < 0 || frame >= frames) continue;
        if (replaced++ == 0) protect_what_inputs_name();
        if (!check_frame(pattern, frame, error)) return false;
    }
    // Another destination need not be there yet.
    g_auto(GStrv) paths = file_guard_paths();
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        int64_t frame = format_frame_of_name(pattern, name);
        if (frame >= 0 && frame < frames && !check_frame(pattern, frame, error)) return false;
    }
    if (last < 0) return true;
    g_autofree char *first = format_frame_path(pattern, first_later);
    g_autofree char *final = format_frame_path(pattern, last);
    g_autofree char *notice = g_strdup_printf(
        "an earlier run's later frames, %s to %s, stay in place; delete them, or they will play after these",
        first, final);
    help_complain(notice);
    return true;
}
