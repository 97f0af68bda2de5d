#include "input/take_format.h"

#include "base/suggest.h"
#include "settings/number.h"
#include "settings/text_file.h"

enum { MOST_MEGABYTES = 256 };

const char *const take_event_words[] = {
    [EVENT_POINTER] = "pointer",   [EVENT_ORBIT] = "orbit", [EVENT_ZOOM] = "zoom",
    [EVENT_SET] = "set",           [EVENT_FILE] = "file",   [EVENT_TEXT] = "text",
    [EVENT_FADE] = "fade",         [EVENT_NEXT] = "next",   [EVENT_RESET] = "reset",
    [EVENT_PREVIOUS] = "previous", [EVENT_CLEAR] = "clear",
};

const char *const take_state_words[] = {
    [POINTER_OFF] = "off",
    [POINTER_HOVER] = "hover",
    [POINTER_ATTRACT] = "attract",
    [POINTER_REPEL] = "repel",
};

typedef struct {
    Take *take;
    const char *name, *folder;
    const Lines *lines;
    char *rest; // of the line
    Settings scratch;
} Parser;

// Empty at the end of the line or at a comment.
static const char *next_word(Parser *parser) {
    char *word = parser->rest + strspn(parser->rest, " \t");
    if (*word == '#') *word = '\0';
    char *end = word + strcspn(word, " \t");
    parser->rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool parse_number(const char *word, const char *meaning, double least, double most,
                         double *value, GError **error) {
    if (!*word) return error_usage(error, "%s is missing", meaning);
    if (!number_parse(word, value, error)) {
        g_prefix_error(error, "%s: ", meaning);
        return false;
    }
    if (*value < least || *value > most)
        return error_usage(error, "%s is out of range for %s", word, meaning);
    return true;
}

static bool read_float(Parser *parser, const char *meaning, double least, double most, float *into,
                       GError **error) {
    double value = 0;
    if (!parse_number(next_word(parser), meaning, least, most, &value, error)) return false;
    *into = (float)value;
    return true;
}

// Leaves `value` as it is when the line has ended.
static bool read_optional(Parser *parser, const char *meaning, double most, double *value,
                          GError **error) {
    const char *word = next_word(parser);
    return !*word || parse_number(word, meaning, 0, most, value, error);
}

static bool parse_word(const char *word, const char *meaning, const char *const *words, int count,
                       int *index, GError **error) {
    Suggestion suggestion = {.typed = word};
    for (*index = 0; *index < count; ++*index)
        if (g_ascii_strcasecmp(word, words[*index]) == 0) return true;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        suggestion_offer(&suggestion, words[i]);
        g_string_append_printf(list, "%s%s", i ? ", " : "", words[i]);
    }
    if (!*word) return error_usage(error, "the %s is missing; use one of %s", meaning, list->str);
    if (suggestion.nearest)
        return error_usage(error, "unknown %s '%s'; did you mean '%s'?", meaning, word,
                           suggestion.nearest);
    return error_usage(error, "unknown %s '%s'; use one of %s", meaning, word, list->str);
}

static bool read_pointer(Parser *parser, Event *event, GError **error) {
    const double least = TAKE_LEAST_POSITION, most = TAKE_MOST_POSITION;
    int state = 0;
    double number = 0;
    if (!read_float(parser, "x (0 to 1 across the frame)", least, most, &event->x, error) ||
        !read_float(parser, "y (0 to 1 down the frame)", least, most, &event->y, error) ||
        !parse_word(next_word(parser), "pointer state", take_state_words,
                    G_N_ELEMENTS(take_state_words), &state, error) ||
        !read_optional(parser, "the pointer's number (0 to 7)", MOST_POINTERS - 1, &number, error))
        return false;
    event->state = (PointerState)state;
    event->pointer = (int)number;
    return event->pointer == number || error_usage(error, "the pointer's number is not whole");
}

static bool read_setting(Parser *parser, Event *event, GError **error) {
    const char *name = next_word(parser);
    if (!*name) return error_usage(error, "set needs a setting and a value");
    if (!setting_find(name, &event->setting, error)) return false;
    const char *value = parser->rest + strspn(parser->rest, " \t");
    if (!text_file_parse_setting(&parser->scratch, event->setting, value + (*value == '='),
                                 parser->folder, error))
        return false;
    g_autofree char *text = settings_format(&parser->scratch, event->setting);
    event->text = g_string_chunk_insert(parser->take->texts, text);
    return true;
}

static bool read_shape(Parser *parser, Event *event, GError **error) {
    g_autofree char *text = text_file_value(parser->rest, error);
    if (!text) return false;
    if (!*text) return error_usage(error, "nothing follows '%s'", take_event_words[event->kind]);
    if (event->kind == EVENT_TEXT && !g_utf8_validate(text, -1, NULL))
        return error_usage(error, "the text is not UTF-8; save the file in that encoding");
    if (event->kind == EVENT_FILE) {
        g_autofree char *written = text;
        text = text_file_find_path(written, parser->folder, error);
        if (!text) return false;
    }
    event->text = g_string_chunk_insert(parser->take->texts, text);
    return true;
}

static bool read_end(Parser *parser, GError **error) {
    const char *word = next_word(parser);
    return !*word || error_usage(error, "'%s' is one word too many; a comment begins with #", word);
}

static bool read_span(Parser *parser, Cue *cue, GError **error) {
    return read_optional(parser, "the length in seconds", TAKE_MOST_SECONDS, &cue->span, error) &&
           read_end(parser, error);
}

static bool read_arguments(Parser *parser, Cue *cue, GError **error) {
    Event *event = &cue->event;
    const double turn = TAKE_MOST_TURN, zoom = TAKE_MOST_ZOOM;
    switch (event->kind) {
    case EVENT_POINTER: return read_pointer(parser, event, error) && read_end(parser, error);
    case EVENT_ORBIT:
        return read_float(parser, "the drag to the right", -turn, turn, &event->x, error) &&
               read_float(parser, "the drag downwards", -turn, turn, &event->y, error) &&
               read_span(parser, cue, error);
    case EVENT_ZOOM:
        return read_float(parser, "the zoom in doublings", -zoom, zoom, &event->x, error) &&
               read_span(parser, cue, error);
    case EVENT_FADE:
        return read_float(parser, "the fade's length", 0, TAKE_MOST_SECONDS, &event->x, error) &&
               read_end(parser, error);
    case EVENT_SET: return read_setting(parser, event, error);
    case EVENT_FILE:
    case EVENT_TEXT: return read_shape(parser, event, error);
    default: return read_end(parser, error);
    }
}

static void look_for(const Parser *parser, const char *path) {
    Take *take = parser->take;
    if (take->outline.missing || g_file_test(path, G_FILE_TEST_IS_REGULAR)) return;
    g_autofree char *message =
        g_strdup_printf("%s, line %d: there is no file %s; put it beside the take", parser->name,
                        parser->lines->number, path);
    take->outline.missing = g_string_chunk_insert(take->texts, message);
}

// Settings and shapes at time 0 are how the take starts; all else is played.
static void add_cue(Parser *parser, const Cue *cue) {
    TakeOutline *outline = &parser->take->outline;
    EventKind kind = cue->event.kind;
    if (cue->time == 0 && kind == EVENT_SET) {
        settings_copy(&outline->settings.values, &parser->scratch, cue->event.setting);
        outline->settings.has[cue->event.setting] = true;
    } else if (cue->time == 0 && (kind == EVENT_FILE || kind == EVENT_TEXT)) {
        g_array_append_val(parser->take->shapes, cue->event);
    } else {
        g_array_append_vals(parser->take->cues, cue, 1);
        outline->has_events = true;
        if (kind == EVENT_FILE) look_for(parser, cue->event.text);
        outline->has_only_pointers &= kind == EVENT_POINTER;
    }
    outline->seconds = MAX(outline->seconds, cue->time + cue->span);
}

// `time` is that of the line before, and then of this one.
static bool parse_line(Parser *parser, double *time, GError **error) {
    const char *word = next_word(parser);
    if (g_ascii_strcasecmp(word, "version") == 0)
        return text_file_check_version(parser->rest, error);
    Cue cue = {0};
    if (!parse_number(word, "the time in seconds", 0, TAKE_MOST_SECONDS, &cue.time, error))
        return false;
    if (cue.time < *time)
        return error_usage(error, "the time %s is before the line above; put the lines in order",
                           word);
    *time = cue.time;

    word = next_word(parser);
    if (g_ascii_strcasecmp(word, "version") == 0)
        return text_file_check_version(parser->rest, error);
    if (g_ascii_strcasecmp(word, "wait") == 0) {
        parser->take->outline.seconds = MAX(parser->take->outline.seconds, cue.time);
        return read_end(parser, error);
    }
    int kind = 0;
    if (!parse_word(word, "event", take_event_words, G_N_ELEMENTS(take_event_words), &kind, error))
        return false;
    cue.event.kind = (EventKind)kind;
    if (!read_arguments(parser, &cue, error)) return false;
    add_cue(parser, &cue);
    return true;
}

static void link_pointers(GArray *cues) {
    const Cue *later[MOST_POINTERS] = {0};
    for (guint i = cues->len; i-- > 0;) {
        Cue *cue = &g_array_index(cues, Cue, i);
        if (cue->event.kind != EVENT_POINTER) continue;
        cue->next = later[cue->event.pointer];
        later[cue->event.pointer] = cue;
    }
}

Take *take_parse(char *text, const char *name, const char *folder, GError **error) {
    Take *take = g_new(Take, 1);
    *take = (Take){
        .outline.has_only_pointers = true,
        .cues = g_array_new(false, false, sizeof(Cue)),
        .shapes = g_array_new(false, false, sizeof(Event)),
        .texts = g_string_chunk_new(1024),
    };
    bool is_recording = g_str_has_prefix(text, TAKE_BANNER);
    Lines lines = {.rest = text};
    Parser parser = {.take = take, .name = name, .folder = folder, .lines = &lines};
    double time = 0;
    while ((parser.rest = lines_next(&lines))) {
        bool may_be_torn = is_recording && !lines.is_ended; // by a crash or a full disk
        if (parse_line(&parser, &time, may_be_torn ? NULL : error) || may_be_torn) continue;
        lines_blame(&lines, name, error);
        take_free(take);
        return NULL;
    }
    link_pointers(take->cues);
    take->outline.shapes = (const void *)take->shapes->data;
    take->outline.shape_count = (int)take->shapes->len;
    return take;
}

Take *take_load(const char *path, GError **error) {
    g_autofree char *text = text_file_load(path, MOST_MEGABYTES, error);
    g_autofree char *folder = text_file_folder(path);
    return text ? take_parse(text, path, folder, error) : NULL;
}

void take_free(Take *take) {
    if (!take) return;
    g_array_unref(take->cues);
    g_array_unref(take->shapes);
    g_string_chunk_free(take->texts);
    g_free(take);
}
