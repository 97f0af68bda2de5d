#include "shape/helper/notes.h"

enum { MOST_WARNINGS_TOLD = 3, LONGEST_WARNING = 200 };

// Strings in the order of their first coming.
typedef struct {
    GPtrArray *ordered;
    GHashTable *known;
} Set;

static Set files, warnings;

static void add(Set *set, const char *text) {
    if (!set->ordered) {
        set->ordered = g_ptr_array_new();
        set->known = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (g_hash_table_contains(set->known, text)) return;
    char *copy = g_strdup(text);
    g_hash_table_add(set->known, copy);
    g_ptr_array_add(set->ordered, copy);
}

// NULL for an empty set.
static char **take(Set *set) {
    if (!set->ordered) return NULL;
    g_clear_pointer(&set->known, g_hash_table_unref);
    g_ptr_array_add(set->ordered, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&set->ordered), false);
}

void note_file(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    add(&files, absolute);
}

void note_warning(const char *format, ...) {
    char clause[LONGEST_WARNING];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    line_clean(clause);
    add(&warnings, clause);
}

void notes_move(Loaded *loaded) {
    loaded->files_read = take(&files);
    g_auto(GStrv) clauses = take(&warnings);
    if (!clauses) return;
    unsigned count = g_strv_length(clauses), told = MIN(count, MOST_WARNINGS_TOLD);
    GString *line = g_string_new(clauses[0]);
    for (unsigned i = 1; i < told; i++) g_string_append_printf(line, "; %s", clauses[i]);
    if (count > told) g_string_append_printf(line, "; and %u more", count - told);
    loaded->warning = g_string_free(line, false);
}

void line_clean(char *line) {
    const char *end = NULL;
    while (!g_utf8_validate(line, -1, &end)) line[end - line] = '?';
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c)) *c = ' ';
}
