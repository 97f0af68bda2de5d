#include "content/content.h"

void content_destroy(Content *content) {
    playlist_destroy(content->playlist);
    solid_file_destroy(&content->solid, content->host.gpu);
    field_clear(&content->field);
    field_watch_reset(&content->watch, NULL);
    g_free(content->given_field);
}

// A live run and its replay both find the entry in this way.
static void fail(Content *content, const char *path, const GError *problem) {
    if (playlist_fail(content->playlist, path, false, problem)) return;
    if (!solid_file_fail(&content->solid, path))
        playlist_fail(content->playlist, path, true, problem);
    else if (problem)
        g_queue_push_tail(content->host.problems, g_error_copy(problem));
}

void content_apply(Content *content, const Event *event) {
    switch (event->kind) {
    case EVENT_STAY: content->keeps_scene = true; break;
    case EVENT_FILE:
    case EVENT_TEXT:
        playlist_add(content->playlist, event, content->keeps_scene);
        content->keeps_scene = false;
        break;
    case EVENT_LIST: playlist_relist(content->playlist, (int)event->x); break;
    case EVENT_NEXT: playlist_step(content->playlist, 1); break;
    case EVENT_PREVIOUS: playlist_step(content->playlist, -1); break;
    case EVENT_LOADING:
    case EVENT_LOADED: content->is_held = event->kind == EVENT_LOADING; break;
    case EVENT_FAILED:
        fail(content, event->text, NULL);
        event_send(content->listener, event);
        break;
    case EVENT_LAG: content->given_lag = (int64_t)event->x; break;
    case EVENT_FIELD:
        g_free(content->given_field);
        content->given_field = g_strdup(event->text);
        break;
    default: break;
    }
}

void content_follow(Content *content, ContentForm need) {
    playlist_follow(content->playlist, need);
    solid_file_follow(&content->solid, &content->host);
}

bool content_open_field(Content *content, const char *path, Field *field, GError **error) {
    *field = (Field){0};
    if (g_str_equal(path, content->field.path ? content->field.path : "")) return false;
    g_autofree char *given = g_steal_pointer(&content->given_field);
    return !*path || field_open(field, path, given, &content->host, error);
}

// A built-in example is the same in every run.
static bool has_own_field(const Content *content) {
    return content->field.path && !content->field.is_built_in;
}

void content_keep_field(Content *content) {
    field_watch_reset(&content->watch, content->field.path);
    if (has_own_field(content))
        event_send(content->listener, &(Event){.kind = EVENT_FIELD, .text = content->field.text});
}

char *content_take_field_edit(Content *content) {
    g_autofree char *given = g_steal_pointer(&content->given_field);
    if (!has_own_field(content)) return NULL;
    if (given || !content->host.is_live) return g_steal_pointer(&given);
    return g_strdup(field_watch_poll(&content->watch, content->field.path));
}

// False if the load has failed, and has been passed over.
static bool poll_load(Content *content, Fetch *fetch, bool is_solid) {
    g_autoptr(GError) problem = NULL;
    if (fetch_poll(fetch, &content->host, &problem)) return true;
    g_autofree char *path =
        g_strdup(is_solid ? content->solid.path : playlist_fetched_path(content->playlist));
    fail(content, path, problem);
    fetch_drop(fetch);
    event_send(content->listener, &(Event){.kind = EVENT_FAILED, .text = path});
    return false;
}

// The load ahead counts too, so that the gate is already shut when a timer asks for it.
static bool is_any_running(Content *content) {
    Fetch *entry = NULL, *solid = NULL;
    do entry = playlist_fetch(content->playlist);
    while (!poll_load(content, entry, false));
    do solid = solid_file_fetch(&content->solid);
    while (!poll_load(content, solid, true));
    return entry->load || solid->load;
}

bool content_is_due(Content *content) {
    playlist_end_batch(content->playlist);
    playlist_drop_unneeded(content->playlist);
    solid_file_drop_unneeded(&content->solid, content->host.gpu);
    // An output loads nothing that its take holds back, since that may be about to fail.
    bool is_running = (content->host.is_live || !content->is_held) && is_any_running(content);
    bool is_shut = is_running || content->is_held;
    if (is_shut != content->is_shut)
        event_send(content->listener, &(Event){.kind = is_shut ? EVENT_LOADING : EVENT_LOADED});
    content->is_shut = is_shut;
    return !is_shut && content_awaits(content);
}

Arrival content_collect(Content *content) {
    if (content->solid.is_awaited) solid_file_collect(&content->solid, &content->host);
    return playlist_awaits(content->playlist) ? playlist_collect(content->playlist) : (Arrival){0};
}

void content_advance(Content *content, double seconds) {
    playlist_advance(content->playlist, seconds, content->host.is_live ? 0 : content->given_lag);
    const GpuVideo *video = playlist_video(content->playlist);
    if (!video || seconds <= 0 || video->lag == content->told_lag) return;
    content->told_lag = video->lag;
    event_send(content->listener, &(Event){.kind = EVENT_LAG, .x = (float)video->lag});
}

bool content_awaits(const Content *content) {
    return playlist_awaits(content->playlist) || content->solid.is_awaited;
}

const char *content_loading(const Content *content, float *progress) {
    const SolidFile *solid = &content->solid;
    if (!solid->is_awaited) return playlist_loading(content->playlist, progress);
    if (solid->fetch.load) *progress = load_progress(solid->fetch.load);
    return solid->path;
}

void content_describe(Content *content, bool is_exact, GArray *conditions) {
    if (has_own_field(content))
        g_array_append_vals(conditions, &(Event){.kind = EVENT_FIELD, .text = content->field.text},
                            1);
    if (content->solid.has_failed)
        g_array_append_vals(conditions, &(Event){.kind = EVENT_FAILED, .text = content->solid.path},
                            1);
    if (!is_exact) return;
    content->is_shut = content_awaits(content);
    if (content->is_shut) g_array_append_vals(conditions, &(Event){.kind = EVENT_LOADING}, 1);
}
