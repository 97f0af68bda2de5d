#include "input/autopilot.h"

#include <math.h>

// A way that never repeats and keeps clear of the edges.
static Event pointer_at(double time, PointerState state) {
    return (Event){
        .kind = EVENT_POINTER,
        .state = state,
        .x = (float)(.5 + .22 * sin(.83 * time) + .1 * sin(1.93 * time + 1)),
        .y = (float)(.5 + .2 * sin(1.13 * time + 2) + .09 * sin(2.41 * time)),
    };
}

// A stroke, then a rest in which the scene heals.
static PointerState state_at(double time, const Flight *flight) {
    double since = fmod(time, flight->period);
    if (flight->pushes && fmod(time, 3 * flight->period) >= 2 * flight->period)
        return since < .6 ? POINTER_REPEL : POINTER_OFF;
    return since < flight->stroke ? flight->state : POINTER_OFF;
}

static Event camera_at(double time, const Flight *flight) {
    return (Event){.kind = EVENT_ORBIT,
                   .x = (float)(flight->turn * time + flight->sway * sin(time / 4)),
                   .y = (float)(flight->nod * sin(time / 7))};
}

static void move_camera(double from, double seconds, const Flight *flight, EventSink sink) {
    from = fmod(from, 56 * G_PI); // the sways' common period, so that floats stay exact for weeks
    Event before = camera_at(from, flight), turn = camera_at(from + seconds, flight);
    turn.x -= before.x;
    turn.y -= before.y;
    if (turn.x != 0 || turn.y != 0) event_send(sink, &turn);
}

static void land(Autopilot *pilot, EventSink sink) {
    if (pilot->is_flying) event_send(sink, &(Event){.kind = EVENT_POINTER, .state = POINTER_OFF});
    pilot->is_flying = false;
    pilot->shown = 0;
}

static bool may_fly(const Autopilot *pilot, const Settings *settings) {
    bool has_waited = pilot->rest >= settings->autopilot_delay;
    if (settings->autopilot == ALWAYS) return has_waited || !pilot->has_yielded;
    return settings->autopilot == AUTOMATIC && has_waited && !settings->reduce_motion;
}

bool autopilot_advance(Autopilot *pilot, const Settings *settings, const Flight *flight,
                       double seconds, EventSink sink) {
    pilot->rest += seconds;
    if (!may_fly(pilot, settings)) {
        land(pilot, sink);
        return false;
    }
    pilot->is_flying = true;
    move_camera(pilot->flown, seconds, flight, sink);
    pilot->flown += seconds;
    Event pointer = pointer_at(pilot->flown, state_at(pilot->flown, flight));
    event_send(sink, &pointer);

    pilot->shown += seconds;
    if (!settings->cycle_presets || pilot->shown < settings->cycle_time) return false;
    pilot->shown = 0;
    return true;
}

void autopilot_yield(Autopilot *pilot, EventSink sink) {
    land(pilot, sink);
    pilot->rest = 0;
    pilot->has_yielded = true;
}
