#include "window/session.h"

#include <math.h>

static Settings as_shown(const Settings *wanted, bool count_is_set, double share) {
    Settings shown = *wanted;
    if (!count_is_set) shown.particles = (int64_t)ceil((double)wanted->particles * share);
    return shown;
}

static bool show(Session *session, const Settings *wanted, bool count_is_set, double share,
                 GError **error) {
    Settings shown = as_shown(wanted, count_is_set, share);
    if (!engine_configure(session->engine, &shown, error)) return false;
    session->settings = *wanted;
    session->count_is_set = count_is_set;
    session->share = share;
    return true;
}

static void add_shape(Session *session, GArray *shapes, Event shape) {
    shape.text = g_string_chunk_insert_const(session->texts, shape.text);
    g_array_append_val(shapes, shape);
}

bool session_begin(Session *session, Start *start, Size size, GError **error) {
    if (!session->texts) session->texts = g_string_chunk_new(256);
    g_autoptr(GArray) shapes = g_array_new(false, false, sizeof(Event));
    for (int i = 0; i < start->shape_count; i++) add_shape(session, shapes, start->shapes[i]);
    g_autofree Event *first_shapes = g_memdup2(shapes->data, shapes->len * sizeof(Event));

    if (session->engine) { // makes room for the new one
        Settings least = as_shown(&session->settings, false, DBL_MIN);
        engine_configure(session->engine, &least, NULL);
    }
    bool count_is_set = start->is_given[SETTING_particles];
    Settings shown = as_shown(&start->settings, count_is_set, session->share);
    Engine *engine = engine_create(&(EngineParams){.gpu = session->gpu,
                                                   .settings = &shown,
                                                   .size = size,
                                                   .shapes = first_shapes,
                                                   .shape_count = start->shape_count,
                                                   .is_live = true},
                                   error);
    if (!engine) {
        if (session->engine) session_show_share(session, session->share, NULL);
        return false;
    }
    engine_destroy(session->engine);
    take_free(session->take);
    g_free(session->first_shapes);
    if (session->shapes) g_array_unref(session->shapes);
    session->engine = engine;
    session->take = g_steal_pointer(&start->take);
    session->first_shapes = g_steal_pointer(&first_shapes);
    session->shapes = g_steal_pointer(&shapes);
    session->settings = start->settings;
    session->count_is_set = count_is_set;
    session->time = 0;
    return true;
}

bool session_end(Session *session, GError **error) {
    bool is_written = session_stop_recording(session, error);
    engine_destroy(session->engine);
    take_free(session->take);
    g_free(session->take_path);
    g_free(session->first_shapes);
    g_clear_pointer(&session->shapes, g_array_unref);
    g_clear_pointer(&session->texts, g_string_chunk_free);
    *session = (Session){.gpu = session->gpu, .share = session->share};
    return is_written;
}

// How this window is set up is no part of a performance, and the autopilot's moves are in it as
// events.
static bool belongs_in_take(SettingId id) {
    return id < SETTING_autopilot || id == SETTING_reduce_motion;
}

static Settings for_take(const Session *session) {
    Settings settings = settings_default();
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (belongs_in_take(id)) settings_copy(&settings, &session->settings, id);
    return settings;
}

// Events change the engine's settings, and so may a frame in which a dropped file arrives.
static void follow_engine(Session *session) {
    int64_t wanted = session->settings.particles;
    session->settings = *engine_settings(session->engine);
    if (!session->count_is_set) session->settings.particles = wanted;
}

bool session_frame(Session *session, const FrameParams *params, GError **error) {
    bool is_drawn = engine_frame(session->engine, params, error);
    follow_engine(session);
    return is_drawn;
}

bool session_apply(Session *session, const Event *event, GError **error) {
    if (!engine_apply(session->engine, event, error)) return false;
    session->count_is_set |= event->kind == EVENT_SET && event->setting == SETTING_particles;
    follow_engine(session);
    if (event->kind == EVENT_FILE || event->kind == EVENT_TEXT)
        add_shape(session, session->shapes, *event);
    if (session->recorder && (event->kind != EVENT_SET || belongs_in_take(event->setting)))
        take_recorder_add(session->recorder, event);
    return true;
}

bool session_configure(Session *session, const Settings *settings, bool count_is_set,
                       GError **error) {
    if (!show(session, settings, count_is_set, session->share, error)) return false;
    Settings recorded = for_take(session);
    if (session->recorder) take_recorder_configure(session->recorder, &recorded);
    return true;
}

bool session_show_share(Session *session, double share, GError **error) {
    Settings wanted = session->settings;
    return show(session, &wanted, session->count_is_set, share, error);
}

bool session_advance(Session *session, double seconds, EventSink sink, GError **error) {
    session->time += seconds;
    if (session->take) {
        take_play(session->take, session->time, sink);
        if (session->time >= take_outline(session->take)->seconds)
            g_clear_pointer(&session->take, take_free);
    }
    if (!session->recorder || take_recorder_advance(session->recorder, seconds, error)) return true;
    session_stop_recording(session, NULL);
    return false;
}

GError *session_take_problem(Session *session) {
    GError *problem = engine_take_problem(session->engine);
    // A file that did not load is named by its problem. A take that held it would not export.
    for (guint i = session->shapes->len; problem && i-- > 0;) {
        const Event *shape = &g_array_index(session->shapes, Event, i);
        if (shape->kind == EVENT_FILE && strstr(problem->message, shape->text))
            g_array_remove_index(session->shapes, i);
    }
    return problem;
}

// Turns the list so that a new engine starts with the shape now showing, or else the newest.
static void put_shown_first(Session *session) {
    GArray *shapes = session->shapes;
    const char *shown = engine_status(session->engine).shown;
    for (guint turns = 1; turns < shapes->len && session->time > 0; turns++) {
        Event first = g_array_index(shapes, Event, 0);
        if (g_strcmp0(first.text, shown) == 0) return;
        g_array_remove_index(shapes, 0);
        g_array_append_val(shapes, first);
    }
}

static TakeRecorder *open_take(const Session *session, const char *path, GError **error) {
    Settings settings = for_take(session);
    return take_recorder_open(path, &settings, (const Event *)session->shapes->data,
                              (int)session->shapes->len, error);
}

bool session_record(Session *session, const char *path, Size size, GError **error) {
    put_shown_first(session);
    Start again = {.settings = session->settings,
                   .is_given[SETTING_particles] = session->count_is_set,
                   .shapes = (const Event *)session->shapes->data,
                   .shape_count = (int)session->shapes->len};
    if (session->time > 0 && !session_begin(session, &again, size, error)) return false;
    session->recorder = open_take(session, path, error);
    if (!session->recorder) return false;
    g_free(session->take_path);
    session->take_path = g_strdup(path);
    return true;
}

bool session_stop_recording(Session *session, GError **error) {
    return take_recorder_close(g_steal_pointer(&session->recorder), error);
}

bool session_describe(Session *session, const char *path, GError **error) {
    put_shown_first(session);
    TakeRecorder *recorder = open_take(session, path, error);
    return recorder && take_recorder_close(recorder, error);
}
