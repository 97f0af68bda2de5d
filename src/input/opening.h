// How a performance starts: what a new engine is given, and what a take has at time 0.
#pragma once

#include "input/event.h"

// Borrowed.
typedef struct {
    const Event *each;
    int count;
} Events;

typedef struct {
    SettingsPatch settings; // `has` marks those that somebody chose
    Events shapes;          // EVENT_FILE and EVENT_TEXT: the playlist, in order
    Events conditions;
} Opening;

static inline Events events_of_array(const GArray *array) {
    return (Events){(const Event *)array->data, (int)array->len};
}

// An array of Event, which own their texts.
GArray *events_copy(Events events);

// Makes `shapes` the whole list, of which number `turn` shows.
static inline void event_send_list(EventSink sink, Events shapes, int turn) {
    event_send(sink, &(Event){.kind = EVENT_LIST, .x = (float)turn});
    for (int i = 0; i < shapes.count; i++) event_send(sink, &shapes.each[i]);
}
