#include "settings/text_file.h"

#include "base/file_guard.h"
#include "settings/number.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#define NO_BREAK_SPACE "\u00a0"

static bool read_file(const char *path, size_t most_megabytes, GString *bytes, GError **error) {
    FILE *file = g_fopen(path, "rb");
    if (!file) return error_fail(error, "cannot read %s: %s", path, g_strerror(errno));
    size_t most = most_megabytes << 20, count = 0;
    char block[1 << 16];
    while (bytes->len <= most && (count = fread(block, 1, sizeof block, file)))
        g_string_append_len(bytes, block, (gssize)count);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause) return error_fail(error, "cannot read %s: %s", path, g_strerror(cause));
    if (bytes->len > most)
        return error_fail(error, "%s is too large; the limit is %zu MB", path, most_megabytes);
    return true;
}

char *text_file_load(const char *path, size_t most_megabytes, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!read_file(path, most_megabytes, bytes, error)) return NULL;
    size_t length = bytes->len;
    bool is_wide =
        g_str_has_prefix(bytes->str, "\xff\xfe") || g_str_has_prefix(bytes->str, "\xfe\xff");
    g_autofree char *text =
        is_wide ? g_convert(bytes->str, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL)
                : g_string_free(g_steal_pointer(&bytes), false);
    if (text && strlen(text) == length) return g_steal_pointer(&text);
    g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "%s is not a text file; save it as UTF-8",
                path);
    return NULL;
}

bool text_file_may_replace(const char *path, size_t most_megabytes,
                           bool (*is_of_kind)(char *text)) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true; // saving refuses a folder or device
    g_autofree char *text = text_file_load(path, most_megabytes, NULL);
    return text && (!*text || is_of_kind(text));
}

bool text_file_save(AtomicFiles *owner, const char *path, const char *text, GError **error) {
    g_auto(AtomicFile) file = {0};
    return atomic_file_open(&file, owner, path, error) &&
           atomic_file_write(&file, text, strlen(text), error) && atomic_file_commit(&file, error);
}

// Text from a web page has no-break spaces, and text from Notepad a byte order mark.
static void make_blanks_plain(char *line) {
    char *into = line;
    while (*line && *line != '"') {
        size_t blank = strncmp(line, NO_BREAK_SPACE, 2) == 0 ? 2
                       : strncmp(line, "\ufeff", 3) == 0     ? 3
                                                             : 0;
        *into++ = (char)(blank ? ' ' : *line);
        line += MAX(blank, 1);
    }
    memmove(into, line, strlen(line) + 1);
}

char *lines_next(Lines *lines) {
    while (*lines->rest) {
        char *line = lines->rest, *end = line + strcspn(line, "\r\n");
        lines->number++;
        lines->is_ended = *end;
        lines->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : lines->is_ended);
        *end = '\0';
        make_blanks_plain(line);
        g_strstrip(line);
        if (*line && *line != '#' && *line != ';') return line;
    }
    return NULL;
}

bool lines_blame(const Lines *lines, const char *name, GError **error) {
    g_prefix_error(error, "%s, line %d: ", name, lines->number);
    if (error && *error) (*error)->code = ERROR_FAILED;
    return false;
}

static char unescape(char letter) {
    switch (letter) {
    case 'n': return '\n';
    case 'r': return '\r';
    case '"':
    case '\\': return letter;
    default: return '\0';
    }
}

static bool read_quoted(const char *text, GString *value, GError **error) {
    const char *at = text + 1;
    for (; *at && *at != *text; at++) {
        bool is_escape = *text == '"' && *at == '\\' && unescape(at[1]);
        g_string_append_c(value, is_escape ? unescape(*++at) : *at);
    }
    if (!*at) return error_usage(error, "the closing quote is missing");
    at += 1 + strspn(at + 1, " \t");
    if (*at && *at != '#' && *at != ';')
        return error_usage(error, "'%s' follows the closing quote; write \\\" for one inside", at);
    return true;
}

// A '#' also begins a colour, and a ';' may stand between two.
static bool begins_comment(const char *at) {
    if (*at == '#') return !at[1] || g_ascii_isspace(at[1]);
    return *at == ';' && at[1 + strspn(at + 1, " \t")] != '#';
}

char *text_file_value(const char *text, GError **error) {
    text += strspn(text, " \t");
    if (*text == '"' || (*text == '\'' && g_str_has_suffix(text + 1, "'"))) {
        GString *value = g_string_new(NULL);
        return g_string_free(value, !read_quoted(text, value, error));
    }
    size_t length = 0;
    while (text[length] &&
           !((length == 0 || g_ascii_isspace(text[length - 1])) && begins_comment(text + length)))
        length++;
    return g_strchomp(g_strndup(text, length));
}

char *text_file_quote(const char *value) {
    g_autofree char *read_back = text_file_value(value, NULL);
    if (read_back) make_blanks_plain(read_back);
    if (g_strcmp0(read_back, value) == 0 && !strpbrk(value, "\r\n")) return g_strdup(value);
    GString *text = g_string_new(value);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    g_string_replace(text, "\n", "\\n", 0);
    g_string_replace(text, "\r", "\\r", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(text, '"'), '"'), false);
}

bool text_file_read_version(const char *text, StoredKind kind, int *version, GError **error) {
    g_autofree char *value = text_file_value(text, error);
    double number = 0;
    if (!value) return false;
    if (!number_parse_whole(value, &number, NULL) || number < 1)
        return error_usage(error, "'%s' is not a version; use %d", value, stored_version(kind));
    if (number > stored_version(kind))
        return error_usage(error, "version %s comes from a later release; update curlfield", value);
    *version = (int)number;
    return true;
}

char *text_file_shorten_path(const char *path, const char *folder) {
    // The name of something built in is no path.
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return g_strdup(path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) parent = g_file_new_for_path(folder);
    char *relative = g_file_get_relative_path(parent, file);
    // With slashes, which each system reads.
    return g_strdelimit(relative ? relative : g_file_get_path(file), G_DIR_SEPARATOR_S, '/');
}

char *text_file_find_path(const char *written, const char *folder, GError **error) {
    g_autofree char *name = g_path_get_basename(written);
    g_autofree char *meant = g_canonicalize_filename(written, folder);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    const char *path = written;
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR)) path = beside;
    if (g_file_test(meant, G_FILE_TEST_EXISTS)) path = meant;
    file_guard_protect(path, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return g_strdup(path);
    g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "%s is not a regular file", written);
    return NULL;
}

bool text_file_parse_setting(SettingsPatch *patch, SettingId id, const char *text,
                             const char *folder, GError **error) {
    g_autofree char *value = text_file_value(text, error);
    if (value && *value && folder && setting_table[id].flags & SETTING_FILE) {
        g_autofree char *written = value;
        value = text_file_find_path(written, folder, error);
    }
    if (value) return patch_parse(patch, id, value, error);
    g_prefix_error(error, "%s: ", setting_table[id].name);
    return false;
}

char *text_file_format_setting(const Settings *settings, SettingId id, const char *folder) {
    g_autofree char *value = settings_format(settings, id);
    if (!(setting_table[id].flags & SETTING_FILE)) return text_file_quote(value);
    g_autofree char *path = text_file_shorten_path(value, folder);
    return text_file_quote(path);
}

char *text_file_folder(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(absolute);
}
