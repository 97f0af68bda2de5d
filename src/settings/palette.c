#include "settings/palette.h"

#include "base/suggest.h"

static const struct {
    const char *name, *colours;
} built_in[] = {
    {"aurora", "#3018b8 #1048f0 #10a0ff #58dcf8 #f070b0 #ff7a38 #ffc060 #fff0c8"},
    {"ember", "#901408 #e83008 #ff6a08 #ffa820 #ffe090"},
    {"glacier", "#1030a8 #1878f0 #40c8ff #b0f0ff #ffffff"},
    {"orchid", "#3818c0 #8828f0 #f038c0 #ff8098 #ffe0c8"},
    {"lagoon", "#083c90 #0890a8 #18e0a0 #b8f858 #fff8b8"},
    {"gold", "#703810 #c87820 #f8b848 #ffe098 #fffaf0"},
    {"spectrum", "#7020ff #1060ff #00d8e0 #30f040 #ffe010 #ff6010 #ff1060"},
    {"sumi", "#04050a #0c1430 #1c4898 #182048 #e02810 #ff3810"},
    {"porcelain", "#c8d4f0 #f0f0f8 #fff8f0 #ffd8b8"},
    {"silver", "#8890a0 #ffffff"},
};

bool colour_parse(const char *text, Colour *colour, GError **error) {
    const char *digits = text + (*text == '#');
    if (g_ascii_strcasecmp(text, "black") == 0) digits = "000";
    if (g_ascii_strcasecmp(text, "white") == 0) digits = "fff";
    size_t length = strlen(digits);
    if ((length != 3 && length != 6) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return error_usage(error, "'%s' is not a colour such as #ff8020", text);
    uint8_t channels[3];
    for (size_t i = 0, width = length / 3; i < 3; i++) {
        const char *channel = digits + i * width;
        channels[i] = (uint8_t)(g_ascii_xdigit_value(channel[0]) * 16 +
                                g_ascii_xdigit_value(channel[width - 1]));
    }
    *colour = (Colour){channels[0], channels[1], channels[2]};
    return true;
}

char *colour_format(Colour colour) {
    return g_strdup_printf("#%02x%02x%02x", colour.red, colour.green, colour.blue);
}

static bool parse_list(const char *text, Palette *palette, GError **error) {
    g_auto(GStrv) words = g_strsplit_set(text, ",; \t", -1);
    Palette parsed = {0};
    for (char **word = words; *word; word++) {
        if (!**word) continue;
        if (parsed.count == PALETTE_MOST_COLOURS)
            return error_usage(error, "a palette holds at most %d colours", PALETTE_MOST_COLOURS);
        if (!colour_parse(*word, &parsed.colours[parsed.count++], error)) return false;
    }
    if (!parsed.count) return error_usage(error, "a palette needs a name or at least one colour");
    *palette = parsed;
    return true;
}

bool palette_parse(const char *text, Palette *palette, GError **error) {
    Suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (g_ascii_strcasecmp(text, built_in[i].name) == 0)
            return parse_list(built_in[i].colours, palette, error);
        suggestion_offer(&suggestion, built_in[i].name);
    }
    if (!*text || strpbrk(text, "#,; ")) return parse_list(text, palette, error);
    if (parse_list(text, palette, NULL)) return true;
    if (suggestion.nearest)
        return error_usage(error, "there is no palette '%s'; did you mean '%s'?", text,
                           suggestion.nearest);
    return error_usage(
        error,
        "there is no palette '%s'; use a name from --help, or colours such as #0040ff,#ff8020",
        text);
}

char *palette_format(const Palette *palette) {
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        Palette named = {0};
        parse_list(built_in[i].colours, &named, NULL);
        if (palette_equal(palette, &named)) return g_strdup(built_in[i].name);
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < palette->count; i++) {
        g_autofree char *colour = colour_format(palette->colours[i]);
        g_string_append_printf(text, "%s%s", i ? "," : "", colour);
    }
    return g_string_free(text, false);
}

bool palette_equal(const Palette *a, const Palette *b) {
    return a->count == b->count &&
           memcmp(a->colours, b->colours, (size_t)a->count * sizeof(Colour)) == 0;
}

const char *palette_name(int index) {
    return index < (int)G_N_ELEMENTS(built_in) ? built_in[index].name : NULL;
}
