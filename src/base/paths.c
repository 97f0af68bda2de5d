#include "base/paths.h"

#include <glib.h>

bool path_has_ending(const char *path, const char *const *endings, size_t count) {
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < count; i++)
        if (!g_ascii_strcasecmp(ending, endings[i])) return true;
    return false;
}

char *path_in_config(const char *name) {
    return g_build_filename(g_get_user_config_dir(), "curlfield", name, NULL);
}
