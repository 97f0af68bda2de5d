#include "export/format.h"

// Finds "%d", "%4d" or "%04d" in the file's own name. The path never reaches printf as a format.
static const char *find_number(const char *path, int *digits, const char **end) {
    const char *slash = strrchr(path, G_DIR_SEPARATOR);
    for (const char *at = slash ? slash : path; (at = strchr(at, '%')); at++) {
        const char *letter = at + 1 + (at[1] == '0');
        *digits = g_ascii_isdigit(*letter) ? *letter++ - '0' : 0;
        *end = letter + 1;
        bool begins_word = at[1] != '0' && g_ascii_isalpha(letter[*letter == 'd']); // "100%done"
        if (*letter == 'd' && !begins_word) return at;
    }
    return NULL;
}

bool format_of_path(const char *path, OutputFormat *format, GError **error) {
    static const char *const suffixes[] = {
        [FORMAT_CLOUD] = ".ply",   [FORMAT_STILL] = ".png", [FORMAT_MP4] = ".mp4",
        [FORMAT_WEBM] = ".webm",   [FORMAT_MOV] = ".mov",   [FORMAT_GIF] = ".gif",
        [FORMAT_SIGNALS] = ".csv",
    };
    *format = FORMAT_STREAM;
    if (g_str_equal(path, "-")) return true;
    const char *suffix = strrchr(path, '.'), *end = NULL;
    int digits = 0;
    for (*format = 0; suffix && *format < G_N_ELEMENTS(suffixes); ++*format) {
        if (!suffixes[*format] || g_ascii_strcasecmp(suffix, suffixes[*format]) != 0) continue;
        if (*format == FORMAT_STILL && find_number(path, &digits, &end)) *format = FORMAT_FRAMES;
        return true;
    }
    return error_usage(
        error, "'%s' names no known format; end it in .png, .mp4, .webm, .mov, .gif, .ply or .csv",
        path);
}

char *format_frame_path(const char *path, int64_t frame) {
    const char *end = NULL;
    int digits = 0;
    const char *start = find_number(path, &digits, &end);
    if (!start) return g_strdup(path);
    return g_strdup_printf("%.*s%0*" G_GINT64_FORMAT "%s", (int)(start - path), path, digits, frame,
                           end);
}

int64_t format_frame_of_name(const char *path, const char *name) {
    g_autofree char *pattern = g_path_get_basename(path);
    const char *end = NULL;
    int digits = 0;
    const char *start = find_number(pattern, &digits, &end);
    if (!start || strlen(name) <= (size_t)(start - pattern)) return -1;
    // What follows the number may begin with digits too.
    g_autofree char *number = g_strdup(name + (start - pattern));
    number[strlen(number) - MIN(strlen(number), strlen(end))] = '\0';
    int64_t frame = g_ascii_strtoll(number, NULL, 10);
    g_autofree char *expected = format_frame_path(pattern, frame);
    return g_ascii_strcasecmp(name, expected) == 0 ? frame : -1;
}
