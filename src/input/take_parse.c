#include "input/take_format.h"

#include "base/file_guard.h"
#include "base/suggest.h"
#include "input/movement.h"
#include "settings/mix.h"
#include "settings/number.h"
#include "settings/preset.h"
#include "settings/text_file.h"

enum { LARGEST_SIDE = 65536 };

const char *const take_event_words[] = {
    [EVENT_POINTER] = "pointer",   [EVENT_ORBIT] = "orbit",   [EVENT_ZOOM] = "zoom",
    [EVENT_SET] = "set",           [EVENT_FILE] = "file",     [EVENT_TEXT] = "text",
    [EVENT_FADE] = "fade",         [EVENT_NEXT] = "next",     [EVENT_RESET] = "reset",
    [EVENT_PREVIOUS] = "previous", [EVENT_CLEAR] = "clear",   [EVENT_STAY] = "stay",
    [EVENT_PAUSE] = "pause",       [EVENT_SIZE] = "size",     [EVENT_LOADING] = "loading",
    [EVENT_LOADED] = "loaded",     [EVENT_FAILED] = "failed", [EVENT_FIELD] = "field",
    [EVENT_EASE] = "ease",         [EVENT_LOOK] = "preset",   [EVENT_SIGNALS] = "signals",
    [EVENT_AUDIO] = "audio",       [EVENT_LIST] = "list",     [EVENT_BLACKOUT] = "blackout",
    [EVENT_MOVEMENT] = "movement", [EVENT_LAG] = "lag",
};

const char *const take_state_words[] = {
    [POINTER_OFF] = "off",
    [POINTER_HOVER] = "hover",
    [POINTER_ATTRACT] = "attract",
    [POINTER_REPEL] = "repel",
};

const char *const take_switch_words[] = {"off", "on"};

const char *const take_curve_words[] = {
    [CURVE_SMOOTH] = "smooth", [CURVE_LINEAR] = "linear", [CURVE_IN] = "in", [CURVE_OUT] = "out"};

typedef struct {
    const char *path;
    int line;
} Missing;

typedef struct {
    Take *take;
    const char *name, *folder;
    const Lines *lines;
    char *rest; // of the line
    SettingsPatch scratch;
    int version;      // 0 if it has none
    double time;      // of the line before, and then of this one
    bool follows_set; // the line before, at the same time, was one
    bool has_lines, is_recording;
    Size last_size;
    GArray *missing; // of Missing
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
    const double least = LEAST_POSITION, most = MOST_POSITION;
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

static bool read_setting(Parser *parser, Cue *cue, GError **error) {
    const char *name = next_word(parser);
    if (!*name)
        return error_usage(error, "%s needs a setting and a value",
                           take_event_words[cue->event.kind]);
    if (!setting_find(name, &cue->setting, error)) return false;
    const char *value = parser->rest + strspn(parser->rest, " \t");
    if (!text_file_parse_setting(&parser->scratch, cue->setting, value + (*value == '='),
                                 parser->folder, error))
        return false;
    const Setting *setting = &setting_table[cue->setting];
    const char *field = settings_field(&parser->scratch.values, cue->setting);
    cue->value_size = setting->type == SETTING_TEXT ? strlen(field) + 1 : setting->size;
    cue->event.text =
        g_string_chunk_insert_len(parser->take->texts, field, (gssize)cue->value_size);
    cue->joins = parser->follows_set && cue->event.kind == EVENT_SET;
    return true;
}

static bool read_text(Parser *parser, Event *event, GError **error) {
    g_autofree char *text = text_file_value(parser->rest, error);
    if (!text) return false;
    if (!*text && event->kind != EVENT_FAILED && event->kind != EVENT_AUDIO)
        return error_usage(error, "nothing follows '%s'", take_event_words[event->kind]);
    if (event->kind == EVENT_TEXT && !g_utf8_validate(text, -1, NULL))
        return error_usage(error, "the text is not UTF-8; save the file in that encoding");
    if (*text &&
        (event->kind == EVENT_FILE || event->kind == EVENT_FAILED || event->kind == EVENT_AUDIO)) {
        g_autofree char *written = text;
        text = text_file_find_path(written, parser->folder, error);
        if (!text) return false;
    }
    event->text = g_string_chunk_insert(parser->take->texts, text);
    return true;
}

static bool read_size(Parser *parser, Size *size, GError **error) {
    float width = 0, height = 0;
    if (!read_float(parser, "the width in pixels", 1, LARGEST_SIDE, &width, error) ||
        !read_float(parser, "the height in pixels", 1, LARGEST_SIDE, &height, error))
        return false;
    *size = (Size){(int)width, (int)height};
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

// For lines in which a value, which may hold spaces, comes before other words. Takes the last word
// off the line, but for a comment, and returns it; or returns "" if it is the only one or in
// quotes.
static char *last_word(Parser *parser) {
    char *rest = parser->rest += strspn(parser->rest, " \t"), *word = NULL;
    bool is_quoted = false;
    for (char *at = rest; *at; at++) {
        if (is_quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            is_quoted = !is_quoted;
        if (is_quoted || !g_ascii_isspace(*at) || !at[1] || g_ascii_isspace(at[1])) continue;
        if (at[1] == '#' && !g_regex_match_simple("^#[[:xdigit:]]{3}([[:xdigit:]]{3})?\\b", at + 1,
                                                  G_REGEX_RAW, 0)) {
            *at = '\0';
            break;
        }
        word = at + 1;
    }
    g_strchomp(rest);
    if (!word) return rest + strlen(rest);
    word[-1] = '\0';
    return word;
}

static bool read_ease(Parser *parser, Cue *cue, GError **error) {
    const char *word = last_word(parser);
    int curve = CURVE_SMOOTH;
    if (g_ascii_isalpha(*word)) {
        if (!parse_word(word, "curve", take_curve_words, G_N_ELEMENTS(take_curve_words), &curve,
                        error))
            return false;
        word = last_word(parser);
    }
    if (!strpbrk(g_strchomp(parser->rest), " \t"))
        return error_usage(error,
                           "ease needs a setting, a value and seconds, as in 'ease speed 0.5 3'");
    if (!parse_number(word, "the length in seconds", 0, TAKE_MOST_SECONDS, &cue->span, error))
        return false;
    cue->event.curve = (Curve)curve;
    cue->event.x = (float)cue->span;
    return read_setting(parser, cue, error) && setting_check_can_move(cue->setting, error);
}

// A name or path, and perhaps seconds after it. `seconds` is left as it is without them.
static bool read_text_and_seconds(Parser *parser, Event *event, double *seconds, GError **error) {
    char *word = last_word(parser);
    double number = 0;
    if (number_parse(word, &number, NULL)) {
        if (!parse_number(word, "the seconds", 0, TAKE_MOST_SECONDS, seconds, error)) return false;
    } else if (*word) {
        word[-1] = ' '; // it is part of the name
    }
    event->x = (float)*seconds;
    return read_text(parser, event, error);
}

static bool read_look(Parser *parser, Cue *cue, GError **error) {
    Event *event = &cue->event;
    double seconds = USUAL_TRANSITION;
    if (!read_text_and_seconds(parser, event, &seconds, error)) return false;
    cue->span = MAX(seconds, 0);
    SettingsPatch *preset = g_hash_table_lookup(parser->take->presets, event->text);
    if ((event->patch = preset)) return true;
    event->patch = preset = g_new0(SettingsPatch, 1);
    g_hash_table_insert(parser->take->presets, g_strdup(event->text), preset);
    g_autofree char *source = strpbrk(event->text, "./")
                                  ? text_file_find_path(event->text, parser->folder, error)
                                  : g_strdup(event->text);
    if (!source) return false;
    if (!strpbrk(event->text, "./") || g_file_test(source, G_FILE_TEST_EXISTS))
        return preset_load(source, preset, error);
    g_array_append_vals(parser->missing, &(Missing){event->text, parser->lines->number}, 1);
    g_hash_table_remove(parser->take->presets, event->text);
    event->patch = NULL;
    return true;
}

static bool read_signals(Parser *parser, Event *event, GError **error) {
    Signals signals = {0};
    for (int i = 0; i < HEARD_SIGNALS; i++) {
        double value = 0;
        if (!read_optional(parser, signal_name((Signal)i), 1, &value, error)) return false;
        signals.value[i] = (float)value;
    }
    event->signals = signals_pack(signals);
    return read_end(parser, error);
}

static bool read_movement(Parser *parser, Event *event, GError **error) {
    event->text = g_string_chunk_insert(parser->take->texts, next_word(parser));
    return movement_parse(event->text, &(Movement){0}, error) && read_end(parser, error);
}

static bool read_list(Parser *parser, Event *event, GError **error) {
    double turn = 0;
    if (!read_optional(parser, "the number of the shape to show", 1e6, &turn, error)) return false;
    event->x = (float)turn;
    return read_end(parser, error);
}

static bool read_blackout(Parser *parser, Event *event, GError **error) {
    int is_on = 0;
    if (!parse_word(next_word(parser), "state", take_switch_words, 2, &is_on, error)) return false;
    event->x = (float)is_on;
    return read_end(parser, error);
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
    case EVENT_PAUSE:
        return read_float(parser, "the length in seconds", 0, TAKE_MOST_SECONDS, &event->x,
                          error) &&
               read_end(parser, error);
    case EVENT_SET: return read_setting(parser, cue, error);
    case EVENT_EASE: return read_ease(parser, cue, error);
    case EVENT_LOOK: return read_look(parser, cue, error);
    case EVENT_LIST: return read_list(parser, event, error);
    case EVENT_BLACKOUT: return read_blackout(parser, event, error);
    case EVENT_SIGNALS: return read_signals(parser, event, error);
    case EVENT_LAG:
        return read_float(parser, "the number of frames", 0, 1e8, &event->x, error) &&
               read_end(parser, error);
    case EVENT_MOVEMENT: return read_movement(parser, event, error);
    case EVENT_AUDIO: return read_text_and_seconds(parser, event, &(double){0}, error);
    case EVENT_FILE:
    case EVENT_TEXT:
    case EVENT_FAILED:
    case EVENT_FIELD: return read_text(parser, event, error);
    case EVENT_SIZE: return read_size(parser, &event->size, error) && read_end(parser, error);
    default: return read_end(parser, error);
    }
}

static void open_with_look(SettingsPatch *opening, const SettingsPatch *preset) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!(setting_table[id].flags & SETTING_MACHINE)) opening->has[id] = false;
        if (preset->has[id]) patch_add(opening, &preset->values, id);
    }
}

static void note_sound(Parser *parser, const Cue *cue) {
    const Event *event = &cue->event;
    parser->take->outline.has_signals |= event->kind == EVENT_SIGNALS;
    if (event->kind != EVENT_AUDIO) return;
    g_array_append_vals(parser->take->songs, &(SoundCue){cue->time, event->x, event->text}, 1);
    if (*event->text && !g_file_test(event->text, G_FILE_TEST_IS_REGULAR))
        g_array_append_vals(parser->missing, &(Missing){event->text, parser->lines->number}, 1);
}

// Settings, shapes and conditions at time 0 are how the take starts; all else is played.
static void add_cue(Parser *parser, const Cue *cue) {
    Take *take = parser->take;
    TakeOutline *outline = &take->outline;
    const Event *event = &cue->event;
    bool is_missing = event->kind == EVENT_LOOK && !event->patch;
    if (is_missing || (cue->time == 0 && event->kind == EVENT_LIST)) {
        outline->has_events |= is_missing; // but there is nothing to send
    } else if (cue->time == 0 && event->kind == EVENT_SET) {
        patch_add(&outline->opening.settings, &parser->scratch.values, cue->setting);
    } else if (cue->time == 0 && event->kind == EVENT_LOOK && cue->span == 0) {
        open_with_look(&outline->opening.settings, event->patch);
    } else if (cue->time == 0 && (event_is_shape(event) || event_is_condition(event))) {
        g_array_append_vals(event_is_shape(event) ? take->shapes : take->conditions, event, 1);
    } else {
        g_array_append_vals(take->cues, cue, 1);
        outline->has_events |= !event_is_condition(event);
        outline->has_pointers |= event->kind == EVENT_POINTER;
        outline->has_only_pointers &= event->kind == EVENT_POINTER || event_is_condition(event);
        if (event->kind == EVENT_FILE && !g_file_test(event->text, G_FILE_TEST_IS_REGULAR))
            g_array_append_vals(parser->missing, &(Missing){event->text, parser->lines->number}, 1);
    }
    note_sound(parser, cue);
    if (event->kind == EVENT_FAILED) g_hash_table_add(take->failed, (char *)event->text);
    if (event->kind == EVENT_SIZE) parser->last_size = event->size;
    outline->ends_paused = event->kind == EVENT_PAUSE && cue->time >= TAKE_PAUSE_DELAY;
    // A recording may have been stopped in the middle of an ease.
    bool is_cut = parser->is_recording && event->kind == EVENT_EASE;
    outline->seconds = MAX(outline->seconds, cue->time + (is_cut ? 0 : cue->span));
}

static bool parse_line(Parser *parser, GError **error) {
    const char *word = next_word(parser);
    if (g_ascii_strcasecmp(word, "version") == 0)
        return text_file_read_version(parser->rest, STORED_TAKE, &parser->version, error);
    Cue cue = {0};
    if (!parse_number(word, "the time in seconds", 0, TAKE_MOST_SECONDS, &cue.time, error))
        return false;
    if (cue.time < parser->time)
        return error_usage(error, "the time %s is before the line above; put the lines in order",
                           word);
    parser->follows_set &= cue.time == parser->time;
    parser->time = cue.time;

    word = next_word(parser);
    if (g_ascii_strcasecmp(word, "version") == 0)
        return text_file_read_version(parser->rest, STORED_TAKE, &parser->version, error);
    bool is_loop = g_ascii_strcasecmp(word, "loop") == 0;
    if (is_loop || g_ascii_strcasecmp(word, "wait") == 0) {
        TakeOutline *outline = &parser->take->outline;
        outline->loops |= is_loop;
        outline->ends_paused &= cue.time <= outline->seconds;
        outline->seconds = MAX(outline->seconds, cue.time);
        parser->follows_set = false;
        return read_end(parser, error);
    }
    int kind = 0;
    if (!parse_word(word, "event", take_event_words, TAKE_EVENTS, &kind, error)) return false;
    cue.event.kind = (EventKind)kind;
    if (!read_arguments(parser, &cue, error)) return false;
    add_cue(parser, &cue);
    parser->follows_set = kind == EVENT_SET;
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

static void relate_size(Event *event, Size last) {
    if (event->kind == EVENT_SIZE) event->x = size_aspect(event->size) / size_aspect(last);
}

// What can be known only from the whole take.
static void conclude(const Parser *parser) {
    Take *take = parser->take;
    TakeOutline *outline = &take->outline;
    link_pointers(take->cues);
    for (guint i = 0; i < take->cues->len; i++)
        relate_size(&g_array_index(take->cues, Cue, i).event, parser->last_size);
    for (guint i = 0; i < take->conditions->len; i++)
        relate_size(&g_array_index(take->conditions, Event, i), parser->last_size);
    outline->opening.shapes = events_of_array(take->shapes);
    outline->songs = take->songs;
    outline->opening.conditions = events_of_array(take->conditions);
    if (outline->ends_paused) outline->seconds -= TAKE_PAUSE_DELAY;
    if (parser->version) migrate(STORED_TAKE, parser->version, &outline->opening.settings);

    for (guint i = 0; i < parser->missing->len && !outline->missing; i++) {
        Missing missing = g_array_index(parser->missing, Missing, i);
        if (take_does_without(take, missing.path)) continue;
        g_autofree char *message =
            g_strdup_printf("%s, line %d: there is no file %s; put it beside the take",
                            parser->name, missing.line, missing.path);
        outline->missing = g_string_chunk_insert(take->texts, message);
    }
}

static bool parse_lines(Parser *parser, Lines *lines, GError **error) {
    parser->is_recording = g_str_has_prefix(lines->rest, TAKE_BANNER);
    while ((parser->rest = lines_next(lines))) {
        bool may_be_torn = parser->is_recording && !lines->is_ended; // by a crash or a full disk
        if (!parse_line(parser, may_be_torn ? NULL : error) && !may_be_torn)
            return lines_blame(lines, parser->name, error);
        parser->has_lines = true;
    }
    return parser->has_lines ||
           error_fail(error, "%s is empty; a take has lines such as '2 set speed 0.4'",
                      parser->name);
}

Take *take_parse(char *text, const char *name, const char *folder, GError **error) {
    g_autoptr(Take) take = g_new(Take, 1);
    *take = (Take){
        .outline.has_only_pointers = true,
        .cues = g_array_new(false, false, sizeof(Cue)),
        .shapes = g_array_new(false, false, sizeof(Event)),
        .conditions = g_array_new(false, false, sizeof(Event)),
        .songs = g_array_new(false, false, sizeof(SoundCue)),
        .presets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .texts = g_string_chunk_new(1024),
        .failed = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_autoptr(GArray) missing = g_array_new(false, false, sizeof(Missing));
    Lines lines = {.rest = text};
    Parser parser = {
        .take = take, .name = name, .folder = folder, .lines = &lines, .missing = missing};
    if (!parse_lines(&parser, &lines, error)) return NULL;
    conclude(&parser);
    return g_steal_pointer(&take);
}

bool take_is_recognised(char *text) {
    if (g_str_has_prefix(text, TAKE_BANNER)) return true;
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(Take) take = take_parse(text, "", folder, NULL);
    return take;
}

Take *take_load(const char *path, GError **error) {
    file_guard_protect(path, NULL);
    g_autofree char *text = text_file_load(path, TAKE_MOST_MEGABYTES, error);
    g_autofree char *folder = text_file_folder(path);
    return text ? take_parse(text, path, folder, error) : NULL;
}

void take_free(Take *take) {
    if (!take) return;
    g_array_unref(take->cues);
    g_array_unref(take->shapes);
    g_array_unref(take->conditions);
    g_array_unref(take->songs);
    g_hash_table_unref(take->presets);
    g_hash_table_unref(take->failed);
    g_string_chunk_free(take->texts);
    g_free(take);
}
