#include "remote/request.h"

#include "input/take_format.h"
#include "settings/mix.h"
#include "settings/number.h"
#include "settings/preset.h"

#include <math.h>

enum { LONGEST_TEXT = 1000, MOST_REPEATS = 16 };

typedef enum {
    TAKES_NOTHING, // but a button's 1 on its way down, and 0 on its way up
    TAKES_SWITCH,  // or nothing, for the other state
    TAKES_NUMBERS,
    TAKES_POINTER,
    TAKES_WORDS,
    TAKES_PRESET,
    TAKES_EASE,
} Arguments;

struct Verb {
    const char *name;
    Arguments takes;
    bool is_command;
    int kind;    // an EventKind or a CommandKind
    int numbers; // how many
    double least, most;
};

static const Verb VERBS[] = {
    {.name = "pointer", TAKES_POINTER, false, EVENT_POINTER, 2, LEAST_POSITION, MOST_POSITION},
    {.name = "orbit", TAKES_NUMBERS, false, EVENT_ORBIT, 2, -TAKE_MOST_TURN, TAKE_MOST_TURN},
    {.name = "fade", TAKES_NUMBERS, false, EVENT_FADE, 1, 0, 3600},
    {.name = "text", TAKES_WORDS, false, EVENT_TEXT},
    {.name = "ease", TAKES_EASE, false, EVENT_EASE},
    {.name = "next", TAKES_NOTHING, false, EVENT_NEXT},
    {.name = "previous", TAKES_NOTHING, false, EVENT_PREVIOUS},
    {.name = "reset", TAKES_NOTHING, false, EVENT_RESET},
    {.name = "clear", TAKES_NOTHING, false, EVENT_CLEAR},
    {.name = "preset", TAKES_PRESET, true, COMMAND_PRESET},
    {.name = "crossfade", TAKES_NUMBERS, true, COMMAND_CROSSFADE, 1, 0, 1},
    {.name = "blackout", TAKES_SWITCH, true, COMMAND_BLACKOUT},
    {.name = "pause", TAKES_SWITCH, true, COMMAND_PAUSE},
    {.name = "surprise", TAKES_NOTHING, true, COMMAND_SURPRISE},
    {.name = "tap", TAKES_NOTHING, true, COMMAND_TAP},
};

static bool read_number(const char *word, double least, double most, float *into, GError **error) {
    double value = 0;
    if (!word) return error_usage(error, "a number is missing");
    if (!number_parse(word, &value, error)) return false;
    if (value < least || value > most) return error_usage(error, "%s is out of range", word);
    *into = (float)value;
    return true;
}

// One of `choices`, by its name or its number.
static bool read_choice(const char *word, const char *const *choices, int count, int *chosen,
                        GError **error) {
    double number = -1;
    number_parse(word, &number, NULL);
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (number == *chosen || g_ascii_strcasecmp(word, choices[*chosen]) == 0) return true;
    return error_usage(error, "'%s' is none of its choices", word);
}

static bool read_pointer(Event *event, const char *const *words, GError **error) {
    int state = POINTER_ATTRACT;
    float number = 0;
    if (words[0] && !read_choice(words[0], take_state_words, POINTER_REPEL + 1, &state, error))
        return false;
    if (words[0] && words[1] && !read_number(words[1], 0, MOST_POINTERS - 1, &number, error))
        return false;
    event->state = (PointerState)state;
    event->pointer = (int)number;
    return true;
}

// A controller's fader sends fractions, also for whole numbers and choices.
static char *value_of_words(SettingId id, const char *const *words) {
    const Setting *setting = &setting_table[id];
    double number = 0;
    if (words[1] || !number_parse(words[0], &number, NULL)) return g_strjoinv(" ", (char **)words);
    if (setting->type == SETTING_INTEGER) return number_format(round(number));
    if (setting->type == SETTING_SWITCH) return g_strdup(number >= .5 ? "on" : "off");
    if (setting->type != SETTING_CHOICE) return g_strdup(words[0]);
    g_auto(GStrv) choices = g_strsplit(setting->choices, "|", -1);
    return g_strdup(number >= 0 && number < g_strv_length(choices) ? choices[(int)number]
                                                                   : words[0]);
}

static bool read_setting(Request *request, const char *name, const char *const *words,
                         GError **error) {
    if (!setting_find(name, &request->setting, error)) return false;
    if (setting_table[request->setting].flags & SETTING_FILE)
        return error_usage(error, "a controller cannot name a file");
    if (!words[0]) return error_usage(error, "the value is missing");
    request->text = value_of_words(request->setting, words);
    Settings scratch;
    return settings_parse(&scratch, request->setting, request->text, error);
}

static bool read_ease(Request *request, const char *const *words, GError **error) {
    if (g_strv_length((char **)words) < 3)
        return error_usage(error, "it needs a setting, a value and seconds");
    int curve = CURVE_SMOOTH;
    if (words[3] && !read_choice(words[3], take_curve_words, CURVE_OUT + 1, &curve, error))
        return false;
    request->event.curve = (Curve)curve;
    return read_setting(request, words[0], (const char *[]){words[1], NULL}, error) &&
           setting_check_can_move(request->setting, error) &&
           read_number(words[2], 0, TAKE_MOST_SECONDS, &request->event.x, error);
}

static bool read_turn(Event *event, const char *word, GError **error) {
    int is_on = 0;
    if (word && !read_choice(word, take_switch_words, 2, &is_on, error)) return false;
    event->x = (float)(!word ? TURN_OVER : is_on ? TURN_ON : TURN_OFF);
    return true;
}

static bool read_arguments(Request *request, const char *const *words, GError **error) {
    const Verb *verb = request->verb;
    Event *event = &request->event;
    for (int i = 0; i < verb->numbers; i++)
        if (!read_number(*words++, verb->least, verb->most, i ? &event->y : &event->x, error))
            return false;
    switch (verb->takes) {
    case TAKES_NUMBERS: return true;
    case TAKES_POINTER: return read_pointer(event, words, error);
    case TAKES_EASE: return read_ease(request, words, error);
    case TAKES_NOTHING: {
        float level = 1;
        if (*words && !read_number(*words, -G_MAXFLOAT, G_MAXFLOAT, &level, error)) return false;
        event->x = level > 0 ? 1.F : 0.F; // times
        return true;
    }
    case TAKES_SWITCH: return read_turn(event, *words, error);
    case TAKES_PRESET:
        event->x = USUAL_TRANSITION;
        if (*words && words[1] && !read_number(words[1], 0, TAKE_MOST_SECONDS, &event->x, error))
            return false;
        request->text = g_strdup(*words);
        break;
    case TAKES_WORDS: request->text = g_strjoinv(" ", (char **)words); break;
    }
    if (!request->text || !*request->text) return error_usage(error, "the text is missing");
    return (strlen(request->text) <= LONGEST_TEXT && g_utf8_validate(request->text, -1, NULL)) ||
           error_usage(error, "the text is not UTF-8, or has more than %d bytes", LONGEST_TEXT);
}

bool request_parse(Request *request, const char *name, const char *const *words, GError **error) {
    *request = (Request){0};
    for (size_t i = 0; i < G_N_ELEMENTS(VERBS); i++)
        if (g_ascii_strcasecmp(name, VERBS[i].name) == 0) request->verb = &VERBS[i];
    bool is_set = g_ascii_strcasecmp(name, "set") == 0 && *words;
    if (request->verb ? read_arguments(request, words, error)
                      : read_setting(request, is_set ? *words : name, words + is_set, error))
        return true;
    request_clear(request);
    return false;
}

void request_clear(Request *request) {
    g_clear_pointer(&request->text, g_free);
}

static const char *name_of_kind(bool is_command, int kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(VERBS); i++)
        if (VERBS[i].is_command == is_command && VERBS[i].kind == kind) return VERBS[i].name;
    return NULL;
}

const char *request_name_of_event(const Event *event, char **argument) {
    *argument = event->kind == EVENT_TEXT ? g_strdup(event->text) : NULL;
    if (event->kind != EVENT_SET) return name_of_kind(false, (int)event->kind);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!event->patch->has[id] || setting_table[id].flags & SETTING_FILE) continue;
        *argument = settings_format(&event->patch->values, id);
        return setting_table[id].name;
    }
    return NULL;
}

const char *request_name_of_command(const Command *command, char **argument) {
    *argument = command->kind == COMMAND_PRESET ? g_strdup(command->text) : NULL;
    return name_of_kind(true, (int)command->kind);
}

// True if `later` leaves `earlier` nothing to do; it has then taken over what adds up.
static bool absorb(Request *later, const Request *earlier) {
    Event *event = &later->event;
    if (later->verb != earlier->verb || later->setting != earlier->setting ||
        event->pointer != earlier->event.pointer || event->state != earlier->event.state)
        return false;
    if (!later->verb) return true;
    if (later->verb->takes == TAKES_NOTHING)
        event->x = MIN(event->x + earlier->event.x, MOST_REPEATS);
    if (!later->verb->is_command && later->verb->kind == EVENT_ORBIT) {
        event->x += earlier->event.x;
        event->y += earlier->event.y;
    }
    return true;
}

GArray *requests_new(void) {
    GArray *requests = g_array_new(false, false, sizeof(Request));
    g_array_set_clear_func(requests, (GDestroyNotify)request_clear);
    return requests;
}

void requests_add(GArray *requests, Request *request) {
    for (guint i = requests->len; i-- > 0;)
        if (absorb(request, &g_array_index(requests, Request, i)))
            g_array_remove_index(requests, i);
    g_array_append_vals(requests, request, 1);
}

static bool send_verb(const Request *request, UserSink sink) {
    const Verb *verb = request->verb;
    Event event = request->event;
    if (verb->takes == TAKES_NOTHING && event.x == 0) return true;
    if (verb->is_command) {
        g_autofree char *preset =
            verb->takes == TAKES_PRESET ? preset_find_name(request->text) : NULL;
        if (verb->takes == TAKES_PRESET && !preset) return false;
        command_send(sink,
                     &(Command){.kind = (CommandKind)verb->kind,
                                .text = preset,
                                .amount = event.x,
                                .has_amount = event.x >= 0,
                                .turn = verb->takes == TAKES_SWITCH ? (Turn)event.x : TURN_OVER});
        return true;
    }
    SettingsPatch patch = {0};
    event.kind = (EventKind)verb->kind;
    event.text = request->text;
    if (verb->takes == TAKES_EASE && patch_parse(&patch, request->setting, request->text, NULL))
        event.patch = &patch;
    bool repeats = event.kind == EVENT_NEXT || event.kind == EVENT_PREVIOUS;
    for (int i = 0; i < (repeats ? (int)event.x : 1); i++) event_send(sink.events, &event);
    return true;
}

int requests_send(const GArray *requests, UserSink sink) {
    int refused = 0;
    const Request *all = (const Request *)requests->data;
    for (guint i = 0; i < requests->len;) {
        SettingsPatch patch = {0};
        for (; i < requests->len && !all[i].verb; i++)
            patch_parse(&patch, all[i].setting, all[i].text, NULL);
        if (!patch_is_empty(&patch)) event_send_patch(sink.events, &patch);
        if (i < requests->len) refused += !send_verb(&all[i++], sink);
    }
    return refused;
}
