#include "window/user.h"

#include "window/controllers.h"
#include "window/hearing.h"
#include "window/messages.h"
#include "window/remembered.h"

// Seconds.
static const double PROVING_TIME = 3, SAVING_DELAY = 1, LONGEST_HEALTHY_FRAME = 1;

// Only what the user sets is remembered, so nothing of a flag, a take or the autopilot is.
static void note_settings(Window *window, const SettingsPatch *patch) {
    bool count_is_set = engine_status(window->player.engine).count_is_set;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!patch->has[id] || setting_table[id].flags & SETTING_FORGOTTEN) continue;
        settings_copy(&window->remembered.values, &patch->values, id);
        window->remembered.has[id] = id == SETTING_particles
                                         ? count_is_set
                                         : !settings_agree(&window->defaults, &patch->values, id);
    }
    window->has_unsaved_change = true;
    window->last_change = clock_seconds();
}

static void note_change(Window *window, const Event *event) {
    if (event->patch) note_settings(window, event->patch);
    if (event->kind == EVENT_FREE_COUNT) window->remembered.has[SETTING_particles] = false;
}

static bool apply(Window *window, const Event *event) {
    g_autoptr(GError) error = NULL;
    Engine *engine = window->player.engine;
    bool is_taken = window->origin >= FROM_OSC ? engine_apply(engine, event, &error)
                                               : history_apply(&window->history, engine, event,
                                                               window_instant(window), &error);
    window_report(window, error);
    if (is_taken && window->origin != FROM_OSC) note_change(window, event);
    return is_taken;
}

bool user_take_look(Window *window, const SettingsPatch *look) {
    quality_reconsider(&window->quality);
    return apply(window, &(Event){.kind = EVENT_FADE, .x = FADE_SECONDS}) &&
           apply(window, &(Event){.kind = EVENT_SET, .patch = look});
}

void user_turn_into(Window *window, const SettingsPatch *look, float seconds) {
    quality_reconsider(&window->quality);
    apply(window, &(Event){.kind = EVENT_LOOK, .patch = look, .x = seconds});
}

// A pointer touches what is shown under it, wherever the panel has moved that.
static Event unframed(const Window *window, Event event) {
    if (event.kind != EVENT_POINTER) return event;
    Framing framing = engine_status(window->player.engine).framing;
    event.x += (event.x - 0.5f - framing.shift) / (1 - framing.shrink) - (event.x - 0.5f);
    event.y += (event.y - 0.5f) / (1 - framing.shrink) - (event.y - 0.5f);
    return event;
}

void user_apply(void *window, const Event *event) {
    Window *self = window;
    if (controllers_catch(self, event, NULL)) return;
    if (event->kind == EVENT_POINTER && self->origin == FROM_OSC) window_note_input(self);
    if (event->kind == EVENT_POINTER && !player_admit(&self->player, event)) return;
    bool is_drag = event->kind == EVENT_POINTER && event->state >= POINTER_ATTRACT;
    if (is_drag || event->kind == EVENT_ORBIT || event_is_shape(event))
        ui_dismiss_welcome(self->ui);
    if (event->kind == EVENT_RESET) hearing_seek(self, 0);
    if (event->kind == EVENT_SET && event->patch->has[SETTING_scene] &&
        event->patch->values.scene != window_settings(self)->scene)
        user_take_look(self, event->patch);
    else
        apply(self, (Event[]){unframed(self, *event)});
}

void user_set(Window *window, SettingId id, const char *text) {
    g_autoptr(GError) error = NULL;
    SettingsPatch patch = {0};
    if (patch_parse(&patch, id, text, &error))
        event_send_patch((EventSink){user_apply, window}, &patch);
    window_report(window, error);
}

void user_travel(Window *window, bool is_redo) {
    window->origin = FROM_HISTORY;
    bool has_moved = (is_redo ? history_redo : history_undo)(
        &window->history, window->player.engine, (EventSink){user_apply, window});
    window->origin = FROM_USER;
    if (window->history.past.length < window->take_step) {
        player_drop_take(&window->player);
        window->take_step = 0;
    }
    if (!has_moved) window_say(window, "There is nothing to %s", is_redo ? "redo" : "undo");
}

void user_remember(Window *window, bool is_closing) {
    double now = clock_seconds();
    bool is_healthy =
        window->frames && !window->failed_frames && window->screen.cost < LONGEST_HEALTHY_FRAME;
    if (!is_healthy) return;
    if (!window->is_confirmed && (is_closing || now > window->started + PROVING_TIME)) {
        remembered_confirm();
        window->is_confirmed = true;
    }
    if (!window->has_unsaved_change || (!is_closing && now < window->last_change + SAVING_DELAY))
        return;
    window->has_unsaved_change = false;
    g_autoptr(GError) error = NULL;
    if (!remembered_save(&window->remembered, &error) && !window->has_failed_to_save)
        window_report(window, error);
    window->has_failed_to_save = error;
}
