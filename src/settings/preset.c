#include "settings/preset.h"

#include "base/embedded.h"
#include "base/file_guard.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "settings/text_file.h"

#include <errno.h>
#include <glib/gstdio.h>

#define BUILT_IN_FOLDER "assets/presets"
#define SUFFIX ".ini"
#define BANNER "# A curlfield preset"

enum { MOST_MEGABYTES = 1 };

static char *name_of_file(const char *file) {
    return g_strndup(file, strlen(file) - strlen(SUFFIX));
}

char **preset_built_in_names(void) {
    char **names = embedded_list(BUILT_IN_FOLDER);
    for (char **name = names; *name; name++) {
        g_autofree char *file = *name;
        *name = name_of_file(strchr(file, '-') + 1);
    }
    return names;
}

static char *user_folder(void) {
    return path_in_config("presets");
}

static int compare_names(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

char **preset_user_names(void) {
    g_autofree char *folder = user_folder();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *file; files && (file = g_dir_read_name(files));)
        if (*file != '.' && g_str_has_suffix(file, SUFFIX))
            g_ptr_array_add(names, name_of_file(file));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

static char *user_path(const char *name) {
    g_autofree char *folder = user_folder();
    return g_strconcat(folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
}

static char *without_case(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_utf8_casefold(valid, -1);
}

// The index of `name` as it is written or else in any letter case, or -1.
static int find_name(char **names, const char *name) {
    g_autofree char *wanted = without_case(name);
    int found = -1;
    for (int i = 0; names[i]; i++) {
        g_autofree char *known = without_case(names[i]);
        if (g_str_equal(names[i], name) || (found < 0 && g_str_equal(known, wanted))) found = i;
    }
    return found;
}

static bool parse_line(char *line, const char *folder, SettingsPatch *preset, int *version,
                       GError **error) {
    if (*line == '[' && strchr(line, ']')) return true; // sections mean nothing
    char *equals = strpbrk(line, "=:");
    if (!equals) return error_usage(error, "'%s' is not of the form 'setting = value'", line);
    *equals = '\0';
    const char *name = g_strchomp(line) + strspn(line, "-"); // as pasted from a command
    if (g_ascii_strcasecmp(name, "version") == 0)
        return text_file_read_version(equals + 1, STORED_PRESET, version, error);
    SettingId id = 0;
    if (!setting_find(name, &id, error)) return false;
    if (id != SETTING_drive) return text_file_parse_setting(preset, id, equals + 1, folder, error);
    Drives drives = preset->values.drive; // its lines add up
    bool is_read = text_file_parse_setting(preset, id, equals + 1, folder, error) &&
                   drives_put_all(&drives, &preset->values.drive, error);
    preset->values.drive = drives;
    return is_read;
}

bool preset_parse(char *text, const char *name, const char *folder, SettingsPatch *preset,
                  GError **error) {
    *preset = (SettingsPatch){0};
    Lines lines = {.rest = text};
    int version = 0;
    for (char *line; (line = lines_next(&lines));)
        if (!parse_line(line, folder, preset, &version, error))
            return lines_blame(&lines, name, error);
    if (!version && patch_is_empty(preset))
        return error_fail(error, "%s is empty; a preset has lines such as 'speed = 0.4'", name);
    if (version) migrate(STORED_PRESET, version, preset);
    return true;
}

static bool load_file(const char *path, SettingsPatch *preset, GError **error) {
    file_guard_protect(path, NULL);
    g_autofree char *text = text_file_load(path, MOST_MEGABYTES, error);
    g_autofree char *folder = text_file_folder(path);
    return text && preset_parse(text, path, folder, preset, error);
}

static bool load_built_in(int index, SettingsPatch *preset, GError **error) {
    g_auto(GStrv) files = embedded_list(BUILT_IN_FOLDER);
    g_autofree char *path = g_strconcat(BUILT_IN_FOLDER "/", files[index], NULL);
    g_autofree char *text = g_strdup(embedded_file(path, NULL));
    return preset_parse(text, path, NULL, preset, error);
}

char *preset_find_name(const char *name) {
    g_auto(GStrv) built_in = preset_built_in_names();
    int index = find_name(built_in, name);
    if (index >= 0) return g_strdup(built_in[index]);
    g_auto(GStrv) own = preset_user_names();
    index = find_name(own, name);
    return index >= 0 ? g_strdup(own[index]) : NULL;
}

char *preset_file(const char *source) {
    g_auto(GStrv) built_in = preset_built_in_names();
    if (find_name(built_in, source) >= 0) return NULL;
    g_autofree char *name = preset_find_name(source);
    if (name) return user_path(name);
    return strpbrk(source, "./") || g_file_test(source, G_FILE_TEST_EXISTS) ? g_strdup(source)
                                                                            : NULL;
}

bool preset_load(const char *source, SettingsPatch *preset, GError **error) {
    g_auto(GStrv) built_in = preset_built_in_names();
    int index = find_name(built_in, source);
    if (index >= 0) return load_built_in(index, preset, error);

    g_autofree char *path = preset_file(source);
    if (path) return load_file(path, preset, error);

    g_auto(GStrv) own = preset_user_names();
    Suggestion suggestion = {.typed = source};
    for (char **name = built_in; *name; name++) suggestion_offer(&suggestion, *name);
    for (char **name = own; *name; name++) suggestion_offer(&suggestion, *name);
    if (suggestion.nearest)
        return error_usage(error, "there is no preset '%s'; did you mean '%s'?", source,
                           suggestion.nearest);
    g_autofree char *list = g_strjoinv(", ", built_in);
    return error_usage(error, "there is no preset '%s'; use a file, or one of %s", source, list);
}

SettingsPatch preset_look(const SettingsPatch *preset) {
    Settings defaults = settings_default();
    SettingsPatch look = patch_of_all(&defaults, SETTING_MACHINE);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (preset->has[id]) patch_add(&look, &preset->values, id);
    return look;
}

bool looks_agree(const Settings *a, const Settings *b) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!(setting_table[id].flags & (SETTING_MACHINE | SETTING_FORGOTTEN)) &&
            !settings_agree(a, b, id))
            return false;
    return true;
}

static bool is_preset(char *text) {
    SettingsPatch settings;
    return g_str_has_prefix(text, BANNER) || preset_parse(text, "", NULL, &settings, NULL);
}

bool preset_save(const SettingsPatch *preset, const char *path, bool is_confirmed, GError **error) {
    if (!is_confirmed && !text_file_may_replace(path, MOST_MEGABYTES, is_preset))
        return error_usage(
            error, PRESET_WRITER ": %s is there already, and is not a preset; choose another name",
            path);
    g_autofree char *folder = text_file_folder(path);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, BANNER "\nversion = %d\n", stored_version(STORED_PRESET));
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        g_string_append_printf(text, "\n# %s\n", group.title);
        for (SettingId id = group.first; id < group.end; id++) {
            if (!preset->has[id]) continue;
            g_autofree char *value = text_file_format_setting(&preset->values, id, folder);
            g_autoptr(GString) lines = g_string_new(value);
            if (id == SETTING_drive) g_string_replace(lines, "; ", "\ndrive = ", 0);
            g_string_append_printf(text, "%s =%s%s\n", setting_table[id].name, *value ? " " : "",
                                   lines->str);
        }
    }
    return text_file_save(&(AtomicFiles){.writer = PRESET_WRITER, .is_confirmed = is_confirmed},
                          path, text->str, error);
}

static bool prepare_name(const char *name, GError **error) {
    if (!*name || *name == '.' || strpbrk(name, "/\\\r\n"))
        return error_usage(
            error, "a preset's name needs a first character that is no dot, and can hold no slash");
    g_auto(GStrv) built_in = preset_built_in_names();
    if (find_name(built_in, name) >= 0)
        return error_usage(error, "'%s' is a built-in preset; choose another name", name);
    g_autofree char *folder = user_folder();
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return error_fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    return true;
}

char *preset_path_of_name(const char *name, GError **error) {
    if (!prepare_name(name, error)) return NULL;
    g_auto(GStrv) own = preset_user_names();
    int index = find_name(own, name);
    return user_path(index >= 0 ? own[index] : name);
}

bool preset_rename(const char *name, const char *new_name, GError **error) {
    g_autofree char *from = preset_path_of_name(name, error);
    g_autofree char *rival = from ? preset_path_of_name(new_name, error) : NULL;
    if (!rival) return false;
    if (!g_str_equal(rival, from) && g_file_test(rival, G_FILE_TEST_EXISTS))
        return error_usage(error, "you already have a preset called '%s'", new_name);
    g_autofree char *to = user_path(new_name);
    return g_rename(from, to) == 0 ||
           error_fail(error, "cannot rename %s: %s", from, g_strerror(errno));
}
