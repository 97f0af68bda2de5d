#include "settings/preset_keys.h"

#include "base/paths.h"
#include "settings/preset.h"

#define GROUP "keys"

static const char *const DIGITS[PRESET_KEYS] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};

static GKeyFile *load(void) {
    g_autofree char *path = path_in_config("keys.ini");
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

char **preset_keys(void) {
    g_autoptr(GKeyFile) file = load();
    g_auto(GStrv) built_in = preset_built_in_names();
    char **names = g_new0(char *, PRESET_KEYS + 1);
    for (int i = 0; i < PRESET_KEYS; i++) {
        g_autofree char *own = g_key_file_get_string(file, GROUP, DIGITS[i], NULL);
        names[i] = own ? preset_find_name(own) : NULL;
        if (!names[i]) names[i] = g_strdup(built_in[i]);
    }
    return names;
}

int preset_own_key(const char *name) {
    g_autoptr(GKeyFile) file = load();
    for (int i = 0; i < PRESET_KEYS; i++) {
        g_autofree char *own = g_key_file_get_string(file, GROUP, DIGITS[i], NULL);
        if (g_strcmp0(own, name) == 0) return i + 1;
    }
    return 0;
}

bool preset_put_on_key(const char *name, int key, GError **error) {
    g_autoptr(GKeyFile) file = load();
    int old = preset_own_key(name);
    if (key == old) return true;
    if (old) g_key_file_remove_key(file, GROUP, DIGITS[old - 1], NULL);
    if (key) g_key_file_set_string(file, GROUP, DIGITS[key - 1], name);
    g_autofree char *folder = path_in_config(NULL), *path = path_in_config("keys.ini");
    g_mkdir_with_parents(folder, 0700); // the save tells if there is none
    return g_key_file_save_to_file(file, path, error);
}
