#include "support/event_log.h"

static void receive(void *context, const Event *event) {
    EventLog *log = context;
    if (event->kind == EVENT_POINTER) log->pointers[event->pointer] = *event;
    log->nexts += event->kind == EVENT_NEXT;
    log->previouses += event->kind == EVENT_PREVIOUS;
    if (event->kind != EVENT_ORBIT) return;
    log->orbits++;
    log->orbit_x += event->x;
    log->orbit_y += event->y;
}

EventSink event_log_sink(EventLog *log) {
    return (EventSink){receive, log};
}
