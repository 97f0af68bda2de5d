#include "window/controllers.h"

#include "base/paths.h"
#include "window/messages.h"

static char *bindings_path(void) {
    return path_in_config("midi.ini");
}

static void save_bindings(Window *window) {
    g_autofree char *path = bindings_path();
    g_autoptr(GError) error = NULL;
    bindings_save(&window->controllers.bindings, path, &error);
    window_report(window, error);
}

static void start_midi(Window *window) {
    g_autoptr(GError) error = NULL;
    const char *wanted = window->options->midi;
    window->controllers.ports = midi_ports_open(wanted ? wanted : MIDI_ALL, &error);
    window_report(window, error);
}

static bool start_osc(Window *window, GError **error) {
    const char *where = window->options->osc;
    Osc *osc = window->controllers.osc = osc_open(where ? where : OSC_USUAL_PORT, error);
    if (!osc) return false;
    g_autoptr(GError) notice = notice_new("listening for OSC on %s", osc_status(osc).address);
    window_report(window, notice);
    return true;
}

bool controllers_open(Window *window, GError **error) {
    g_autofree char *path = bindings_path();
    g_autoptr(GError) problem = NULL;
    bindings_load(&window->controllers.bindings, path, &problem);
    window_report(window, problem);
    if (window->options->midi || window->controllers.bindings.listens) start_midi(window);
    return !window->options->osc || start_osc(window, error);
}

void controllers_close(Controllers *controllers) {
    osc_close(controllers->osc);
    midi_ports_close(controllers->ports);
    bindings_clear(&controllers->bindings);
}

void controllers_obey(Window *window, const Command *command, GError **error) {
    Controllers *self = &window->controllers;
    self->is_learning = command->kind == COMMAND_LEARN
                            ? !self->is_learning
                            : command->kind == COMMAND_UNBIND && self->is_learning;
    bindings_await(&self->bindings, NULL, NULL);
    if (command->kind == COMMAND_OSC && self->osc) {
        osc_close(g_steal_pointer(&self->osc));
    } else if (command->kind == COMMAND_OSC) {
        start_osc(window, error);
    } else if (command->kind == COMMAND_UNBIND) {
        bindings_remove(&self->bindings, command->index);
        save_bindings(window);
    } else if (command->kind == COMMAND_MIDI) {
        if (self->ports)
            midi_ports_close(g_steal_pointer(&self->ports));
        else
            start_midi(window);
        self->bindings.listens = self->ports;
        save_bindings(window);
    }
}

bool controllers_catch(Window *window, const Event *event, const Command *command) {
    Controllers *self = &window->controllers;
    if (!self->is_learning || window->origin != FROM_USER ||
        (event && (event->kind == EVENT_POINTER || event->kind == EVENT_ORBIT)))
        return false;
    g_autofree char *argument = NULL;
    const char *name = event ? request_name_of_event(event, &argument)
                             : request_name_of_command(command, &argument);
    if (name) bindings_await(&self->bindings, name, argument);
    return name;
}

// A knob sends many messages in a frame, of which the last counts.
static void hear_message(Window *window, const MidiMessage *message, Desk *desk, GArray *requests) {
    Controllers *self = &window->controllers;
    midi_clock_hear(&self->clock, message);
    Request request;
    Heard heard = bindings_hear(&self->bindings, message, desk, &request);
    if (heard == HEARD_REQUEST) requests_add(requests, &request);
    if (heard != HEARD_BINDING) return;
    self->bindings.listens = true;
    save_bindings(window);
    window_say(window, "Bound");
}

static bool tend_midi(Window *window, UserSink sink) {
    Controllers *self = &window->controllers;
    g_autofree char *news = midi_ports_scan(self->ports);
    g_autoptr(GError) notice = news ? notice_new("%s", news) : NULL;
    window_report(window, notice);

    Desk desk = {*window_settings(window), window->crossfader.position,
                 window->gpu->tuning->most_particles};
    g_autoptr(GArray) requests = requests_new();
    for (MidiMessage message; midi_ports_read(self->ports, &message);)
        hear_message(window, &message, &desk, requests);
    window->origin = FROM_MIDI;
    requests_send(requests, sink);
    window->origin = FROM_USER;
    if (requests->len) window_note_input(window);

    bool had_clock = self->has_clock;
    self->has_clock = midi_clock_tempo(&self->clock, clock_seconds(), &window->hearing.taps);
    if (had_clock && !self->has_clock) window->hearing.taps = (TapTempo){0};
    return news || requests->len;
}

bool controllers_tend(Window *window, UserSink sink) {
    Controllers *self = &window->controllers;
    bool has_news = self->ports && tend_midi(window, sink);
    window->origin = FROM_OSC;
    has_news |= self->osc && osc_deliver(self->osc, sink);
    window->origin = FROM_USER;
    return has_news;
}
