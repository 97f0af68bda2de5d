#include "base/file_guard.h"

#include "base/os.h"

#include <gio/gio.h>

typedef struct {
    char *path; // real
    const char *writer;
} Protected;

// Arrays of Protected, by their paths in one letter case, since some disks ignore it.
static GHashTable *files;
G_LOCK_DEFINE_STATIC(files);

char *file_real_path(const char *path) {
    char *real = os_real_path(path);
    if (real) return real;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = os_real_path(folder);
    return real_folder ? g_build_filename(real_folder, name, NULL)
                       : g_canonicalize_filename(path, NULL);
}

static char *key_of(const char *real_path) {
    g_autofree char *valid = g_utf8_make_valid(real_path, -1);
    return g_utf8_casefold(valid, -1);
}

// NULL for a file that is not there.
static char *identity_of(const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
    return info ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

static bool is_same_file(const char *a, const char *b) {
    if (g_str_equal(a, b)) return true;
    g_autofree char *first = identity_of(a), *second = identity_of(b);
    return first && g_strcmp0(first, second) == 0;
}

static void free_protected(void *file) {
    g_free(((Protected *)file)->path);
}

void file_guard_protect(const char *path, const char *writer) {
    g_autofree char *real = file_real_path(path), *key = key_of(real);
    G_LOCK(files);
    if (!files)
        files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    GArray *alike = g_hash_table_lookup(files, key);
    if (!alike) {
        alike = g_array_new(false, false, sizeof(Protected));
        g_array_set_clear_func(alike, free_protected);
        g_hash_table_insert(files, g_steal_pointer(&key), alike);
    }
    bool is_known = false;
    for (guint i = 0; i < alike->len; i++) {
        const Protected *known = &g_array_index(alike, Protected, i);
        is_known |= g_str_equal(known->path, real) && g_strcmp0(known->writer, writer) == 0;
    }
    if (!is_known) g_array_append_vals(alike, &(Protected){g_steal_pointer(&real), writer}, 1);
    G_UNLOCK(files);
}

bool file_guard_allows(const char *path, const char *writer, GError **error) {
    g_autofree char *real = file_real_path(path), *key = key_of(real);
    bool is_refused = false;
    const char *rival = NULL;
    G_LOCK(files);
    const GArray *alike = files ? g_hash_table_lookup(files, key) : NULL;
    for (guint i = 0; alike && i < alike->len && !is_refused; i++) {
        const Protected *file = &g_array_index(alike, Protected, i);
        rival = file->writer;
        is_refused = !(writer && g_strcmp0(rival, writer) == 0) && is_same_file(file->path, real);
    }
    G_UNLOCK(files);
    if (!is_refused) return true;
    if (rival)
        return error_usage(error, "%s is also written by %s; choose another name", path, rival);
    return error_usage(error, "%s is also an input; choose another name", path);
}

char **file_guard_paths(void) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    G_LOCK(files);
    g_autoptr(GList) arrays = files ? g_hash_table_get_values(files) : NULL;
    for (const GList *item = arrays; item; item = item->next)
        for (guint i = 0; i < ((GArray *)item->data)->len; i++)
            g_strv_builder_add(paths, g_array_index((GArray *)item->data, Protected, i).path);
    G_UNLOCK(files);
    return g_strv_builder_end(paths);
}

void file_guard_forget(void) {
    G_LOCK(files);
    g_clear_pointer(&files, g_hash_table_unref);
    G_UNLOCK(files);
}
