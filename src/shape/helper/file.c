#include "shape/helper/file.h"

#include "shape/helper/memory.h"
#include "shape/helper/notes.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool is_readable(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        if (errno == ENOENT) return error_fail(error, "no such file; check its name");
        return error_fail(error, "cannot be read: %s", g_strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) return error_fail(error, "it is a folder; give the files in it");
    if (!S_ISREG(status.st_mode))
        return error_fail(error, "it is a pipe or a device; save it as a file first");
    if (status.st_size == 0) return error_fail(error, "the file is empty; save or copy it again");
    if (status.st_size > (gint64)MOST_FILE_GIGABYTES * 1000000000)
        return error_fail(error, "the file is larger than the limit of %d GB; reduce it",
                          MOST_FILE_GIGABYTES);
    return true;
}

GMappedFile *file_open(const char *path, GError **error) {
    enum { GREATEST_EXPANSION = 200 }; // of a compressed model
    GMappedFile *file = is_readable(path, error) ? g_mapped_file_new(path, false, error) : NULL;
    if (file) memory_allow(GREATEST_EXPANSION * g_mapped_file_get_length(file));
    return file;
}

char *file_path_beside(const char *path, const char *name) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    return g_canonicalize_filename(name, folder);
}

static char *find_in_any_case(const char *path, const char *name) {
    g_autofree char *wanted = file_path_beside(path, name);
    g_autofree char *folder = g_path_get_dirname(wanted), *bare = g_path_get_basename(wanted);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, bare) != 0) continue;
        g_autofree char *found = g_build_filename(folder, entry, NULL);
        note_file(found);
        if (is_readable(found, NULL)) return g_steal_pointer(&found);
    }
    return NULL;
}

char *file_find_linked(const char *path, const char *name) {
    // Names come from Windows, from URIs, and from the folders of whoever made the file.
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *unescaped = g_uri_unescape_string(slashed, NULL);
    g_autofree char *bare = g_path_get_basename(slashed);
    g_autofree char *gathered = g_build_filename("textures", bare, NULL);
    const char *guesses[] = {slashed, unescaped, bare, gathered};
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        if (!guesses[i]) continue;
        g_autofree char *guess = file_path_beside(path, guesses[i]);
        note_file(guess);
        if (is_readable(guess, NULL)) return g_steal_pointer(&guess);
    }
    return find_in_any_case(path, unescaped ? unescaped : slashed);
}

GMappedFile *file_open_linked(const char *path, const char *name) {
    g_autofree char *found = file_find_linked(path, name);
    return found ? file_open(found, NULL) : NULL;
}

Bytes file_bytes(GMappedFile *file) {
    static const char mark[] = "\xef\xbb\xbf";
    Bytes bytes = {(const uint8_t *)g_mapped_file_get_contents(file),
                   g_mapped_file_get_length(file)};
    return bytes_match(bytes, 0, mark) ? bytes_part(bytes, strlen(mark), SIZE_MAX) : bytes;
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool file_is_cut_off(GError **error) {
    return error_fail(error, "the file is cut off; copy or download it again");
}
