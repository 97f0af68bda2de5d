#include "input/autopilot.h"

#include "settings/preset.h"

#include <math.h>

static const float FADE_SECONDS = 2.5F;

// A way that never repeats and keeps clear of the edges.
static Event pointer_at(double time, PointerState state) {
    return (Event){
        .kind = EVENT_POINTER,
        .state = state,
        .x = (float)(.5 + .22 * sin(.83 * time) + .1 * sin(1.93 * time + 1)),
        .y = (float)(.5 + .2 * sin(1.13 * time + 2) + .09 * sin(2.41 * time)),
    };
}

// A stroke, then a rest in which the scene heals. Every third is a short push.
static PointerState state_at(double time, SceneKind scene) {
    double period = scene == SCENE_FLUID ? 3.5 : 9;
    double since = fmod(time, period);
    if (scene == SCENE_FLUID) return since < 2 ? POINTER_ATTRACT : POINTER_OFF;
    if (scene == SCENE_SHAPES) return since < 3 ? POINTER_HOVER : POINTER_OFF;
    if (fmod(time, 3 * period) >= 2 * period) return since < .6 ? POINTER_REPEL : POINTER_OFF;
    return since < 2.5 ? POINTER_ATTRACT : POINTER_OFF;
}

// In frame heights of drag. A cloud is circled; a picture only sways, and stays readable.
static Event camera_at(double time, SceneKind scene) {
    double across = scene == SCENE_SHAPES ? .08 * sin(time / 4) : .012 * time;
    return (Event){.kind = EVENT_ORBIT, .x = (float)across, .y = (float)(.04 * sin(time / 7))};
}

static void move_camera(double from, double seconds, SceneKind scene, EventSink sink) {
    from = fmod(from, 56 * G_PI); // the sways' common period, so that floats stay exact for weeks
    Event before = camera_at(from, scene), turn = camera_at(from + seconds, scene);
    turn.x -= before.x;
    turn.y -= before.y;
    event_send(sink, &turn);
}

static void show_next_preset(Autopilot *pilot, const Settings *settings, EventSink sink) {
    g_auto(GStrv) names = preset_built_in_names();
    guint count = g_strv_length(names);
    SettingsPatch preset;
    if (!count || !preset_load(names[++pilot->presets_shown % count], &preset, NULL)) return;
    Settings present = *settings, next = *settings;
    preset_apply(&next, &preset);
    event_send(sink, &(Event){.kind = EVENT_FADE, .x = FADE_SECONDS});
    // From the end, so that the scene, which is the first row, starts with all the rest in place.
    for (SettingId id = SETTING_COUNT; id-- > 0;) {
        if (settings_agree(&present, &next, id)) continue;
        g_autofree char *text = settings_format(&next, id);
        event_send(sink, &(Event){.kind = EVENT_SET, .setting = id, .text = text});
    }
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

void autopilot_advance(Autopilot *pilot, const Settings *settings, double seconds, EventSink sink) {
    pilot->rest += seconds;
    if (!may_fly(pilot, settings)) {
        land(pilot, sink);
        return;
    }
    pilot->is_flying = true;
    if (settings->scene != SCENE_FLUID) move_camera(pilot->flown, seconds, settings->scene, sink);
    pilot->flown += seconds;
    Event pointer = pointer_at(pilot->flown, state_at(pilot->flown, settings->scene));
    event_send(sink, &pointer);

    pilot->shown += seconds;
    if (!settings->cycle_presets || pilot->shown < settings->cycle_time) return;
    pilot->shown = 0;
    show_next_preset(pilot, settings, sink);
}

void autopilot_yield(Autopilot *pilot, EventSink sink) {
    land(pilot, sink);
    pilot->rest = 0;
    pilot->has_yielded = true;
}
