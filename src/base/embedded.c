#include "base/embedded.h"

#include <gio/gio.h>

GResource *embedded_get_resource(void); // generated

const char *embedded_file(const char *path, size_t *size) {
    g_autofree char *key = g_strconcat("/", path, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(embedded_get_resource(), key, 0, NULL);
    return bytes ? g_bytes_get_data(bytes, size) : NULL;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **embedded_list(const char *folder) {
    g_autofree char *key = g_strconcat("/", folder, NULL);
    char **names = g_resource_enumerate_children(embedded_get_resource(), key, 0, NULL);
    if (!names) return g_new0(char *, 1);
    qsort(names, g_strv_length(names), sizeof *names, by_name);
    return names;
}
