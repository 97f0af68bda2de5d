#include "cli/help.h"

#include "cli/help_entries.h"
#include "settings/number.h"
#include "settings/settings.h"

#include <stdio.h>

enum { HELP_COLUMN = 30, HELP_WIDTH = 80, LONGEST_COMPLAINT = 1000 };

#define DESCRIPTION                                                                                  \
    "A million particles flow in a window, and the pointer bends them. A FILE is a picture, a mesh " \
    "or a point cloud; files and texts play in the order given. In the window, H lists the controls."
#define EXIT_STATUS "0 when done, 1 when it could not be done, 2 for wrong usage."

static const struct {
    const char *purpose, *command;
} examples[] = {
    {"Perform", "curlfield --record dance.take"},
    {"Render that, finer", "curlfield --replay dance.take -n 100M --size 4k -o dance.mp4"},
    {"A seamless loop", "curlfield --loop --duration 20 -o loop.mp4"},
    {"A poster", "curlfield -n 100M --size 8k -o poster.png"},
};

// Continues the last line, which reaches `indent`, and wraps to that column.
static void append_wrapped(GString *text, const char *words, int indent) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    long column = indent;
    for (char **word = each; *word; word++) {
        long length = g_utf8_strlen(*word, -1);
        if (column > indent && column + 1 + length > HELP_WIDTH) {
            g_string_append_printf(text, "\n%*s", indent, "");
            column = indent;
        }
        g_string_append_printf(text, "%s%s", column > indent ? " " : "", *word);
        column += (column > indent) + length;
    }
    g_string_append_c(text, '\n');
}

static char *usage_of(const HelpEntry *entry) {
    char short_form[] = {entry->letter ? '-' : '\0', entry->letter, ',', ' ', '\0'};
    return g_strconcat(short_form, "--", entry->name, entry->value ? " " : "", entry->value, NULL);
}

char *help_text(void) {
    GString *text = g_string_new("Usage: curlfield [OPTION]... [FILE]...\n\n");
    append_wrapped(text, DESCRIPTION, 0);
    g_autoptr(GArray) entries = help_entries();
    for (guint i = 0; i < entries->len; i++) {
        const HelpEntry *entry = &g_array_index(entries, HelpEntry, i);
        if (entry->heading) g_string_append_printf(text, "\n%s:\n", entry->heading);
        g_autofree char *usage = usage_of(entry);
        if (strlen(usage) + 4 <= HELP_COLUMN)
            g_string_append_printf(text, "  %-*s", HELP_COLUMN - 2, usage);
        else
            g_string_append_printf(text, "  %s\n%*s", usage, HELP_COLUMN, "");
        append_wrapped(text, entry->help, HELP_COLUMN);
    }
    g_string_append(text, "\nExamples:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        g_string_append_printf(text, "  %s\n", examples[i].command);
    g_string_append(text, "\nExit status: " EXIT_STATUS "\n");
    return g_string_free(text, false);
}

// One line of plain text, after a request such as ".TP\n.B ".
static void append_roff(GString *page, const char *request, const char *words) {
    g_autoptr(GString) line = g_string_new(words);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "\"", "\\(dq", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_append_printf(page, "%s%s%s\n", request, *words == '.' ? "\\&" : "", line->str);
}

char *help_man_page(void) {
    GString *page =
        g_string_new(".TH CURLFIELD 1 \"\" \"curlfield " CURLFIELD_VERSION "\"\n"
                     ".SH NAME\ncurlfield \\- a particle field to play and to render\n"
                     ".SH SYNOPSIS\n.B curlfield\n[\\fIOPTION\\fR]... [\\fIFILE\\fR]...\n");
    append_roff(page, ".SH DESCRIPTION\n", DESCRIPTION);
    g_string_append(page, ".SH OPTIONS\n");
    g_autoptr(GArray) entries = help_entries();
    for (guint i = 0; i < entries->len; i++) {
        const HelpEntry *entry = &g_array_index(entries, HelpEntry, i);
        if (entry->heading) append_roff(page, ".SS ", entry->heading);
        g_autofree char *usage = usage_of(entry);
        append_roff(page, ".TP\n.B ", usage);
        append_roff(page, "", entry->help);
    }
    g_string_append(page, ".SH EXAMPLES\n");
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        append_roff(page, ".TP\n", examples[i].purpose);
        append_roff(page, ".B ", examples[i].command);
    }
    append_roff(page, ".SH FILES\n.TP\n.I ~/.config/curlfield/presets/\n", "Your own presets.");
    append_roff(page, ".SH EXIT STATUS\n", EXIT_STATUS);
    g_string_append(page, ".SH SEE ALSO\n.BR ffmpeg (1)\n");
    return g_string_free(page, false);
}

static void append_string(GString *json, const char *key, const char *value) {
    g_autoptr(GString) text = g_string_new(value);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    g_string_append_printf(json, "\"%s\": \"%s\", ", key, text->str);
}

static void append_setting(GString *json, Settings *defaults, SettingId id) {
    static const char *const types[] = {
        [SETTING_NUMBER] = "number", [SETTING_INTEGER] = "integer", [SETTING_CHOICE] = "choice",
        [SETTING_SWITCH] = "switch", [SETTING_COLOUR] = "colour",   [SETTING_PALETTE] = "palette",
        [SETTING_TEXT] = "text",     [SETTING_DRIVES] = "drives",
    };
    const Setting *setting = &setting_table[id];
    append_string(json, "name", setting->name);
    append_string(json, "type", setting->flags & SETTING_FILE ? "file" : types[setting->type]);
    g_autofree char *value = settings_format(defaults, id);
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_INTEGER) {
        g_autofree char *min = number_format(setting->min);
        g_autofree char *max = number_format(setting->max);
        g_string_append_printf(json, "\"min\": %s, \"max\": %s, \"default\": %s, ", min, max,
                               value);
        append_string(json, "unit", setting->unit);
    } else {
        g_autofree char *palettes = help_palette_names("|");
        g_autoptr(GString) choices = g_string_new(setting->choices);
        if (setting->type == SETTING_SWITCH) g_string_assign(choices, "on|off");
        if (setting->type == SETTING_PALETTE) g_string_assign(choices, palettes);
        g_string_replace(choices, "|", "\", \"", 0);
        if (choices->len) g_string_append_printf(json, "\"choices\": [\"%s\"], ", choices->str);
        append_string(json, "default", value);
    }
    append_string(json, "help", setting->help);
}

char *help_settings_json(void) {
    Settings defaults = settings_default();
    GString *json = g_string_new("[\n");
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        for (SettingId id = group.first; id < group.end; id++) {
            g_string_append(json, "  {");
            append_setting(json, &defaults, id);
            append_string(json, "group", group.title);
            g_string_truncate(json, json->len - strlen(", "));
            g_string_append(json, id + 1 < SETTING_COUNT ? "},\n" : "}\n");
        }
    }
    return g_string_free(g_string_append(json, "]\n"), false);
}

void help_complain(const char *message) {
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    long length = g_utf8_strlen(valid, -1), index = 0, half = LONGEST_COMPLAINT / 2;
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at), index++) {
        gunichar letter = g_utf8_get_char(at);
        if (index < half || index >= length - half)
            g_string_append_unichar(line, g_unichar_iscntrl(letter) ? ' ' : letter);
        else if (index == half)
            g_string_append(line, "...");
    }
    fprintf(stderr, "curlfield: %s\n", line->str);
}
