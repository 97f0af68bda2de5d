#include "settings/settings.h"

#include "base/suggest.h"
#include "settings/number.h"

const Setting setting_table[SETTING_COUNT] = {
#define DESCRIBE(kind, field, word, initial, bits, text, ...)                                      \
    {.type = (kind),                                                                               \
     .name = (word),                                                                               \
     .default_text = (initial),                                                                    \
     .flags = (bits),                                                                              \
     .help = (text),                                                                               \
     .offset = offsetof(Settings, field),                                                          \
     .size = sizeof((Settings *)0)->field,                                                         \
     __VA_ARGS__},
#define RANGED(kind, field, word, initial, low, high, symbol, bits, text)                          \
    DESCRIBE(kind, field, word, initial, bits, text, .min = (low), .max = (high), .unit = (symbol))
#define NUMBER(...) RANGED(SETTING_NUMBER, __VA_ARGS__)
#define INTEGER(...) RANGED(SETTING_INTEGER, __VA_ARGS__)
#define CHOICE(field, word, Enum, initial, words, bits, text)                                      \
    DESCRIBE(SETTING_CHOICE, field, word, initial, bits, text, .unit = "", .choices = (words))
#define SWITCH(...) DESCRIBE(SETTING_SWITCH, __VA_ARGS__, .unit = "")
#define COLOUR(...) DESCRIBE(SETTING_COLOUR, __VA_ARGS__, .unit = "")
#define OPTIONAL_COLOUR(field, word, bits, text)                                                   \
    COLOUR(field, word, "auto", (bits) | SETTING_OPTIONAL, text)
#define PALETTE(...) DESCRIBE(SETTING_PALETTE, __VA_ARGS__, .unit = "")
#define TEXT(...) DESCRIBE(SETTING_TEXT, __VA_ARGS__, .unit = "")
#define DRIVES(...) DESCRIBE(SETTING_DRIVES, __VA_ARGS__, .unit = "")
#include "settings/table.def"
};

bool setting_group(int index, SettingGroup *group) {
    // The table's outline: a heading for each group, and an empty entry for each row.
    static const SettingGroup outline[] = {
#define GROUP(heading) {.title = (heading)},
#define ROW(...) {0},
#include "settings/table.def"
    };
    int headings = 0;
    SettingId rows = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(outline); i++) {
        if (!outline[i].title) {
            rows++;
            if (headings == index + 1) group->end = rows;
        } else if (headings++ == index) {
            *group = (SettingGroup){outline[i].title, rows, rows};
        }
    }
    return index < headings;
}

bool setting_find(const char *name, SettingId *id, GError **error) {
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(name, -1), "_", '-');
    Suggestion suggestion = {.typed = plain};
    for (*id = 0; *id < SETTING_COUNT; ++*id) {
        if (g_str_equal(plain, setting_table[*id].name)) return true;
        suggestion_offer(&suggestion, setting_table[*id].name);
    }
    if (suggestion.nearest)
        return error_usage(error, "unknown setting '%s'; did you mean '%s'?", name,
                           suggestion.nearest);
    return error_usage(error, "unknown setting '%s'; --help lists them", name);
}

Settings settings_default(void) {
    Settings settings = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings_parse(&settings, id, setting_table[id].default_text, NULL);
    return settings;
}

// Of an integer.
static bool is_auto(const Setting *setting, const int64_t *field) {
    return setting->flags & SETTING_OPTIONAL && *field == 0;
}

static bool parse_ranged(const Setting *setting, const char *text, void *field, GError **error) {
    double value = 0;
    bool is_whole = setting->type == SETTING_INTEGER;
    if (setting->flags & SETTING_OPTIONAL && g_ascii_strcasecmp(text, "auto") == 0) {
        *(int64_t *)field = 0;
        return true;
    }
    if (!(is_whole ? number_parse_whole : number_parse)(text, &value, error)) return false;
    if (value < setting->min || value > setting->max) {
        g_autofree char *min = number_format(setting->min);
        g_autofree char *max = number_format(setting->max);
        return error_usage(error, "'%s' is out of range; use %s to %s", text, min, max);
    }
    if (is_whole)
        *(int64_t *)field = (int64_t)value;
    else
        *(float *)field = (float)value;
    return true;
}

static bool parse_choice(const char *choices, const char *text, int *field, GError **error) {
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    Suggestion suggestion = {.typed = text};
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *field = i;
            return true;
        }
        suggestion_offer(&suggestion, words[i]);
    }
    g_autofree char *list = g_strjoinv(", ", words);
    if (suggestion.nearest)
        return error_usage(error, "'%s' is not one of %s; did you mean '%s'?", text, list,
                           suggestion.nearest);
    return error_usage(error, "'%s' is not one of %s", text, list);
}

static bool parse_switch(const char *text, bool *field, GError **error) {
    int word = 0;
    if (!parse_choice("off|on|no|yes|false|true|0|1", text, &word, NULL))
        return error_usage(error, "'%s' is neither on nor off", text);
    *field = word % 2;
    return true;
}

static bool parse_optional_colour(const char *text, OptionalColour *field, GError **error) {
    OptionalColour parsed = {.is_set = g_ascii_strcasecmp(text, "auto") != 0};
    if (parsed.is_set && !colour_parse(text, &parsed.colour, error)) return false;
    *field = parsed;
    return true;
}

static bool parse_text(const char *text, char *field, GError **error) {
    if (strlen(text) >= SETTING_TEXT_SIZE)
        return error_usage(error, "the text is too long; the limit is %d bytes",
                           SETTING_TEXT_SIZE - 1);
    if (strpbrk(text, "\r\n")) return error_usage(error, "the text must be one line");
    g_strlcpy(field, text, SETTING_TEXT_SIZE);
    return true;
}

bool settings_parse(Settings *settings, SettingId id, const char *text, GError **error) {
    const Setting *setting = &setting_table[id];
    void *field = settings_field(settings, id);
    g_autofree char *word = g_strstrip(g_strdup(text));
    switch (setting->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER: return parse_ranged(setting, word, field, error);
    case SETTING_CHOICE: return parse_choice(setting->choices, word, field, error);
    case SETTING_SWITCH: return parse_switch(word, field, error);
    case SETTING_COLOUR:
        if (setting->flags & SETTING_OPTIONAL) return parse_optional_colour(word, field, error);
        return colour_parse(word, field, error);
    case SETTING_PALETTE: return palette_parse(word, field, error);
    case SETTING_DRIVES: return drives_parse(word, field, error);
    case SETTING_TEXT: break;
    }
    return parse_text(text, field, error);
}

static const void *field_of(const Settings *settings, SettingId id) {
    return (const char *)settings + setting_table[id].offset;
}

char *settings_format(const Settings *settings, SettingId id) {
    const void *field = field_of(settings, id);
    switch (setting_table[id].type) {
    case SETTING_NUMBER: return number_format_float(*(const float *)field);
    case SETTING_INTEGER:
        if (is_auto(&setting_table[id], field)) return g_strdup("auto");
        return number_format((double)*(const int64_t *)field);
    case SETTING_CHOICE: {
        g_auto(GStrv) words = g_strsplit(setting_table[id].choices, "|", -1);
        return g_strdup(words[*(const int *)field]);
    }
    case SETTING_SWITCH: return g_strdup(*(const bool *)field ? "on" : "off");
    case SETTING_COLOUR:
        if (setting_table[id].flags & SETTING_OPTIONAL && !((const OptionalColour *)field)->is_set)
            return g_strdup("auto");
        return colour_format(*(const Colour *)field);
    case SETTING_PALETTE: return palette_format(field);
    case SETTING_DRIVES: return drives_format(field);
    case SETTING_TEXT: break;
    }
    return g_strdup(field);
}

void *settings_field(Settings *settings, SettingId id) {
    return (char *)settings + setting_table[id].offset;
}

bool settings_agree(const Settings *a, const Settings *b, SettingId id) {
    const void *x = field_of(a, id), *y = field_of(b, id);
    if (setting_table[id].type == SETTING_TEXT) return g_str_equal(x, y);
    if (setting_table[id].type == SETTING_PALETTE) return palette_equal(x, y);
    return memcmp(x, y, setting_table[id].size) == 0;
}

void settings_copy(Settings *to, const Settings *from, SettingId id) {
    memcpy(settings_field(to, id), field_of(from, id), setting_table[id].size);
}

void settings_patch(Settings *settings, const SettingsPatch *patch) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (patch->has[id]) settings_copy(settings, &patch->values, id);
}

bool settings_differ(const Settings *a, const Settings *b, unsigned flags) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].flags & flags && !settings_agree(a, b, id)) return true;
    return false;
}

static bool is_valid(const Setting *setting, const void *field) {
    if (setting->type == SETTING_NUMBER)
        return *(const float *)field >= (float)setting->min &&
               *(const float *)field <= (float)setting->max;
    if (setting->type == SETTING_INTEGER)
        return is_auto(setting, field) || (*(const int64_t *)field >= (int64_t)setting->min &&
                                           *(const int64_t *)field <= (int64_t)setting->max);
    if (setting->type == SETTING_PALETTE)
        return ((const Palette *)field)->count >= 1 &&
               ((const Palette *)field)->count <= PALETTE_MOST_COLOURS;
    if (setting->type == SETTING_DRIVES) return drives_are_valid(field);
    if (setting->type != SETTING_CHOICE) return true;
    unsigned last = 0;
    for (const char *letter = setting->choices; *letter; letter++) last += *letter == '|';
    return *(const unsigned *)field <= last;
}

bool settings_check(const Settings *settings, SettingId id, GError **error) {
    return is_valid(&setting_table[id], field_of(settings, id)) ||
           error_usage(error, "%s: the value is out of range", setting_table[id].name);
}

bool patch_parse(SettingsPatch *patch, SettingId id, const char *text, GError **error) {
    if (!settings_parse(&patch->values, id, text, error)) {
        g_prefix_error(error, "%s: ", setting_table[id].name);
        return false;
    }
    patch->has[id] = true;
    return true;
}

void patch_add(SettingsPatch *patch, const Settings *from, SettingId id) {
    settings_copy(&patch->values, from, id);
    patch->has[id] = true;
}

SettingsPatch patch_of_all(const Settings *settings, unsigned but) {
    SettingsPatch patch = {.values = *settings};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        patch.has[id] = !(setting_table[id].flags & but);
    return patch;
}

bool patch_is_empty(const SettingsPatch *patch) {
    return !memchr(patch->has, true, sizeof patch->has);
}
