#include "input/take_format.h"

#include "settings/preset.h"

const TakeOutline *take_outline(const Take *take) {
    return &take->outline;
}

bool take_does_without(const Take *take, const char *path) {
    return g_hash_table_contains(take->failed, path);
}

void take_pin(Take *take, const SettingsPatch *pinned) {
    memcpy(take->is_pinned, pinned->has, sizeof take->is_pinned);
}

static void drop_condition(Take *take, EventKind kind) {
    for (guint i = take->conditions->len; i-- > 0;)
        if (g_array_index(take->conditions, Event, i).kind == kind)
            g_array_remove_index(take->conditions, i);
    take->outline.opening.conditions = events_of_array(take->conditions);
}

void take_drop_opening_field(Take *take) {
    drop_condition(take, EVENT_FIELD);
}

void take_drop_sound(Take *take) {
    drop_condition(take, EVENT_AUDIO);
    g_array_set_size(take->songs, 0);
    take->outline.has_signals = false;
    take->is_mute = true;
}

void take_rewind(Take *take) {
    take->head = (struct TakeHead){0};
}

// How far `time` is through the `span` seconds from `start`.
static double progress(double time, double start, double span) {
    if (time >= start + span - 2 * TAKE_SAME_TIME) return 1;
    return time <= start + TAKE_SAME_TIME ? 0 : (time - start) / span;
}

static void glide_to(Glide *glide, double time, EventSink sink) {
    if (!glide->cue) return;
    double due = progress(time, glide->cue->time, glide->cue->span);
    if (due <= glide->sent) return;
    Event part = glide->cue->event;
    part.x *= (float)(due - glide->sent);
    part.y *= (float)(due - glide->sent);
    glide->sent = due;
    event_send(sink, &part);
}

// Moves a pointer, in the state that `from` gave it, part of the way to its next line.
static void move_pointer(const Cue *from, double part, EventSink sink) {
    Event event = from->event;
    const Event *to = &from->next->event;
    if (event.state == POINTER_OFF || part == 0 || (event.x == to->x && event.y == to->y)) return;
    event.x += (to->x - event.x) * (float)part;
    event.y += (to->y - event.y) * (float)part;
    event_send(sink, &event);
}

// Sends the run of settings that begins at the head as one change.
static void play_settings(Take *take, EventSink sink) {
    const Cue *cues = (const Cue *)take->cues->data;
    SettingsPatch patch = {0};
    for (guint *at = &take->head.cue;; ++*at) {
        const Cue *cue = &cues[*at];
        memcpy(settings_field(&patch.values, cue->setting), cue->event.text, cue->value_size);
        patch.has[cue->setting] = !take->is_pinned[cue->setting];
        if (*at + 1 == take->cues->len || !cue[1].joins) break;
    }
    Event event = cues[take->head.cue].event;
    event.patch = &patch;
    if (!patch_is_empty(&patch)) event_send(sink, &event);
}

static void play_look(const Take *take, Event event, EventSink sink) {
    SettingsPatch look = preset_look(event.patch);
    for (SettingId id = 0; id < SETTING_COUNT; id++) look.has[id] &= !take->is_pinned[id];
    event.patch = &look;
    event_send(sink, &event);
}

static void play_cue(Take *take, const Cue *cue, EventSink sink) {
    struct TakeHead *head = &take->head;
    const Event *event = &cue->event;
    if (event->kind == EVENT_ORBIT || event->kind == EVENT_ZOOM) {
        Glide *glide = event->kind == EVENT_ORBIT ? &head->orbit : &head->zoom;
        glide_to(glide, G_MAXDOUBLE, sink);
        *glide = (Glide){.cue = cue};
        return;
    }
    if (event->kind == EVENT_POINTER) {
        const Cue *last = head->pointers[event->pointer];
        // It travels to the place where it vanishes.
        if (last && event->state == POINTER_OFF) move_pointer(last, 1, sink);
        head->pointers[event->pointer] = cue;
    }
    if (event_is_shape(event) && take->is_pinned[SETTING_scene])
        event_send(sink, &(Event){.kind = EVENT_STAY});
    if (take->is_mute && (event->kind == EVENT_AUDIO || event->kind == EVENT_SIGNALS)) return;
    if (event->kind == EVENT_SET || event->kind == EVENT_EASE)
        play_settings(take, sink);
    else if (event->kind == EVENT_LOOK)
        play_look(take, *event, sink);
    else if (event->kind != EVENT_FIELD || !take->is_pinned[SETTING_field])
        event_send(sink, event);
}

void take_play(Take *take, double seconds, bool is_still, EventSink sink) {
    struct TakeHead *head = &take->head;
    double due = seconds + TAKE_SAME_TIME + (is_still ? TAKE_PAUSE_DELAY : 0);
    for (;; head->cue++) {
        const Cue *cue =
            head->cue < take->cues->len ? &g_array_index(take->cues, Cue, head->cue) : NULL;
        bool is_due = cue && cue->time <= due;
        // The camera moves up to each line first, since a reset undoes what came before it.
        glide_to(&head->orbit, is_due ? cue->time : seconds, sink);
        glide_to(&head->zoom, is_due ? cue->time : seconds, sink);
        if (!is_due) break;
        play_cue(take, cue, sink);
    }
    for (int i = 0; i < MOST_POINTERS; i++) {
        const Cue *from = head->pointers[i];
        if (from && from->next)
            move_pointer(from, progress(seconds, from->time, from->next->time - from->time), sink);
    }
}
