#include "scene/field_file.h"

#include "base/embedded.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { LARGEST_FIELD = 256 << 10 };

static bool read_small_file(const char *path, char **text, size_t *size, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        int cause = errno;
        g_autofree char *example = g_strdup_printf("assets/fields/%s.glsl", path);
        *text = g_strdup(embedded_file(example, size));
        return *text ||
               error_fail(error, "%s: %s; give a GLSL file, or an example's name from --help", path,
                          g_strerror(cause));
    }
    if (!S_ISREG(status.st_mode))
        return error_fail(error, "%s: not a file; give a GLSL file", path);
    if (status.st_size > LARGEST_FIELD)
        return error_fail(error, "%s: a field may be at most %d KiB of GLSL", path,
                          LARGEST_FIELD >> 10);
    return g_file_get_contents(path, text, size, error);
}

char *field_file_read(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!read_small_file(path, &bytes, &size, error)) return NULL;
    if (strlen(bytes) != size) {
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED,
                    "%s: not UTF-8 text; save the GLSL as UTF-8", path);
        return NULL;
    }
    GString *text = g_string_new(bytes);
    g_string_replace(text, "\r\n", "\n", 0);
    // GLSL is ASCII. Anything else is a byte order mark, an odd space or part of a comment.
    for (char *letter = text->str; *letter; letter++)
        if (*letter & 0x80) *letter = ' ';
    return g_strdelimit(g_string_free(text, false), "\r", '\n');
}

const char *field_file_poll(FieldFile *file) {
    gint64 now = g_get_monotonic_time();
    if (!file->path || now < file->next_look) return NULL;
    file->next_look = now + G_USEC_PER_SEC / 5;
    // While an editor saves, the file can be missing or empty for a moment.
    g_autofree char *text = field_file_read(file->path, NULL);
    if (!text || !*text || g_str_equal(text, file->last_seen ? file->last_seen : file->text))
        return NULL;
    g_free(file->last_seen);
    return file->last_seen = g_steal_pointer(&text);
}

void field_file_clear(FieldFile *file) {
    g_free(file->path);
    g_free(file->text);
    g_free(file->last_seen);
    *file = (FieldFile){0};
}
