#include "engine/history.h"

enum { MOST_STEPS = 200 };

static const double DRAG_REST = 1; // seconds

// What a change touches.
typedef struct {
    bool settings[SETTING_COUNT];
    bool shapes, song;
} Reach;

typedef struct {
    Reach reach;
    Settings settings;
    bool count_is_set;
    GArray *shapes; // of Event, which own their text
    int turn;
    Song *song;
    double song_time;
} Step;

static Step *capture(Engine *engine, const Reach *reach) {
    EngineStatus status = engine_status(engine);
    g_autoptr(GArray) shapes = g_array_new(false, false, sizeof(Event));
    int turn = reach->shapes ? engine_list(engine, shapes) : 0;
    Step *step = g_new(Step, 1);
    *step = (Step){.reach = *reach,
                   .settings = *engine_settings(engine),
                   .count_is_set = status.count_is_set,
                   .shapes = events_copy(events_of_array(shapes)),
                   .turn = turn,
                   .song = reach->song && status.song ? song_ref(status.song) : NULL,
                   .song_time = status.song_time};
    return step;
}

static void free_step(void *data) {
    Step *step = data;
    if (!step) return;
    g_array_unref(step->shapes);
    song_unref(step->song);
    g_free(step);
}

static Reach reach_of(const Event *event, const Engine *engine) {
    Reach reach = {0};
    if (event->patch) memcpy(reach.settings, event->patch->has, sizeof reach.settings);
    reach.settings[SETTING_yaw] |= event->kind == EVENT_ORBIT;
    reach.settings[SETTING_pitch] |= event->kind == EVENT_ORBIT;
    reach.settings[SETTING_zoom] |= event->kind == EVENT_ZOOM;
    reach.shapes = event_is_shape(event) || event->kind == EVENT_LIST;
    reach.settings[SETTING_scene] |= reach.shapes; // a shape may bring its own
    const Song *song = engine_status(engine).song;
    reach.song =
        event->kind == EVENT_AUDIO && !g_str_equal(event->text, song ? song_path(song) : "");
    return reach;
}

static bool can_be_dragged(const Reach *reach) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        SettingType type = setting_table[id].type;
        if (reach->settings[id] &&
            (type == SETTING_CHOICE || type == SETTING_SWITCH || type == SETTING_TEXT))
            return false;
    }
    return !reach->song;
}

static bool continues(History *history, const Event *event, const Reach *reach, Instant now) {
    const Step *last = g_queue_peek_head(&history->past);
    if (!last || history->last_kind == EVENT_COUNT ||
        memcmp(&last->reach, reach, sizeof *reach) != 0)
        return false;
    if (event_is_shape(event)) return now.frame == history->last_frame;
    return event->kind == history->last_kind && now.seconds < history->last_time + DRAG_REST &&
           can_be_dragged(reach);
}

static void push(History *history, Step *step) {
    g_queue_clear_full(&history->future, free_step);
    g_queue_push_head(&history->past, step);
    if (history->past.length > MOST_STEPS) free_step(g_queue_pop_tail(&history->past));
}

bool history_apply(History *history, Engine *engine, const Event *event, Instant now,
                   GError **error) {
    Reach reach = reach_of(event, engine);
    if (memcmp(&reach, &(Reach){0}, sizeof reach) == 0) return engine_apply(engine, event, error);
    Step *before = continues(history, event, &reach, now) ? NULL : capture(engine, &reach);
    if (!engine_apply(engine, event, error)) {
        free_step(before);
        return false;
    }
    if (before) push(history, before);
    history->last_kind = event->kind;
    history->last_time = now.seconds;
    history->last_frame = now.frame;
    return true;
}

void history_keep_all(History *history, Engine *engine) {
    Reach reach = {.shapes = true, .song = true};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        reach.settings[id] = !(setting_table[id].flags & SETTING_UNRECORDED);
    push(history, capture(engine, &reach));
    history->last_kind = EVENT_COUNT;
}

static bool shapes_agree(const GArray *a, const GArray *b) {
    for (guint i = 0; i < MIN(a->len, b->len); i++)
        if (!g_str_equal(g_array_index(a, Event, i).text, g_array_index(b, Event, i).text))
            return false;
    return a->len == b->len;
}

// False if the two are the same.
static bool send_difference(const Step *from, const Step *to, EventSink sink) {
    SettingsPatch patch = {.values = to->settings};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        patch.has[id] =
            to->reach.settings[id] && !settings_agree(&from->settings, &to->settings, id);
    bool has_settings = !patch_is_empty(&patch),
         has_shapes = !shapes_agree(from->shapes, to->shapes);
    if (has_shapes) event_send_list(sink, events_of_array(to->shapes), to->turn);
    if (has_settings && !can_be_dragged(&to->reach))
        event_send(sink, &(Event){.kind = EVENT_FADE, .x = FADE_SECONDS});
    if (has_settings) event_send_patch(sink, &patch);
    if (patch.has[SETTING_particles] && !to->count_is_set)
        event_send(sink, &(Event){.kind = EVENT_FREE_COUNT});
    if (from->song != to->song)
        event_send(sink, &(Event){.kind = EVENT_AUDIO,
                                  .text = to->song ? song_path(to->song) : "",
                                  .song = to->song,
                                  .x = (float)to->song_time});
    return has_settings || has_shapes || from->song != to->song;
}

// Steps that would change nothing, such as that of a file which did not load, are passed over.
static bool travel(GQueue *ahead, GQueue *behind, Engine *engine, EventSink sink) {
    for (Step *step; (step = g_queue_pop_head(ahead));) {
        Step *present = capture(engine, &step->reach);
        bool has_moved = send_difference(present, step, sink);
        free_step(step);
        if (has_moved) {
            g_queue_push_head(behind, present);
            return true;
        }
        free_step(present);
    }
    return false;
}

bool history_undo(History *history, Engine *engine, EventSink sink) {
    history->last_kind = EVENT_COUNT;
    return travel(&history->past, &history->future, engine, sink);
}

bool history_redo(History *history, Engine *engine, EventSink sink) {
    history->last_kind = EVENT_COUNT;
    return travel(&history->future, &history->past, engine, sink);
}

void history_clear(History *history) {
    g_queue_clear_full(&history->past, free_step);
    g_queue_clear_full(&history->future, free_step);
}
