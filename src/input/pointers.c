#include "input/pointers.h"

#include <cglm/vec2.h>

static bool is_pressed(PointerState state) {
    return state == POINTER_ATTRACT || state == POINTER_REPEL;
}

static void start_stroke(struct PointerTrack *track, int pointer, bool begins) {
    track->pending = (Stroke){.pointer = pointer, .state = track->state, .begins = begins};
    glm_vec2_copy(track->position, track->pending.from);
    glm_vec2_copy(track->position, track->pending.to);
}

void pointers_move(Pointers *pointers, const Event *event) {
    struct PointerTrack *track = &pointers->each[event->pointer];
    Stroke *pending = &track->pending;
    vec2 position = {event->x, event->y};
    // The way here was travelled in the old state, unless the pointer has vanished.
    if (pending->state == track->state && event->state != POINTER_OFF)
        glm_vec2_copy(position, pending->to);
    glm_vec2_copy(position, track->position);
    if (event->state == track->state) return;

    track->state = event->state;
    if (is_pressed(event->state) || !is_pressed(pending->state))
        start_stroke(track, event->pointer, true);
}

Strokes pointers_take(Pointers *pointers) {
    Strokes strokes = {0};
    for (int i = 0; i < MOST_POINTERS; i++) {
        struct PointerTrack *track = &pointers->each[i];
        if (track->pending.state != POINTER_OFF) strokes.each[strokes.count++] = track->pending;
        start_stroke(track, i, track->pending.state != track->state);
    }
    return strokes;
}

Strokes strokes_part(const Strokes *strokes, int index, int parts) {
    Strokes part = *strokes;
    for (int i = 0; i < part.count; i++) {
        Stroke whole = strokes->each[i], *stroke = &part.each[i];
        glm_vec2_lerp(whole.from, whole.to, (float)index / (float)parts, stroke->from);
        glm_vec2_lerp(whole.from, whole.to, (float)(index + 1) / (float)parts, stroke->to);
        stroke->begins = whole.begins && index == 0;
    }
    return part;
}
