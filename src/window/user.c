#include "window/user.h"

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

static bool apply(Window *window, const Event *event) {
    g_autoptr(GError) error = NULL;
    bool is_taken = engine_apply(window->player.engine, event, &error);
    window_report(window, error);
    if (is_taken && event->patch) note_settings(window, event->patch);
    return is_taken;
}

bool user_take_look(Window *window, const SettingsPatch *look) {
    quality_reconsider(&window->quality);
    return apply(window, &(Event){.kind = EVENT_FADE, .x = FADE_SECONDS}) &&
           apply(window, &(Event){.kind = EVENT_SET, .patch = look});
}

void user_turn_into(Window *window, const SettingsPatch *look) {
    quality_reconsider(&window->quality);
    apply(window, &(Event){.kind = EVENT_LOOK, .patch = look, .x = USUAL_TRANSITION});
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
    if (event->kind == EVENT_POINTER && player_is_replaying(&self->player))
        return; // it has the pointers
    bool is_drag = event->kind == EVENT_POINTER && event->state >= POINTER_ATTRACT;
    if (is_drag || event->kind == EVENT_ORBIT || event_is_shape(event))
        ui_dismiss_welcome(self->ui);
    if (event->kind == EVENT_RESET) hearing_seek(self, 0);
    if (event->kind == EVENT_SET && event->patch->has[SETTING_scene])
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
