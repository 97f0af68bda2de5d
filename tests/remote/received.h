// A UserSink that keeps what controllers send it.
#pragma once

#include "input/command.h"

typedef struct {
    Settings settings;
    Event last[EVENT_COUNT];
    int counts[EVENT_COUNT], commands;
    Command command;
    char text[64]; // of the last that had one
} Received;

static void receive_event(void *context, const Event *event) {
    Received *received = context;
    received->last[event->kind] = *event;
    received->counts[event->kind]++;
    if (event->patch) settings_patch(&received->settings, event->patch);
    if (event->kind == EVENT_TEXT) g_strlcpy(received->text, event->text, sizeof received->text);
}

static void receive_command(void *context, const Command *command) {
    Received *received = context;
    received->command = *command;
    received->commands++;
    if (command->text) g_strlcpy(received->text, command->text, sizeof received->text);
}

static inline UserSink sink_of(Received *received) {
    return (UserSink){{receive_event, received}, receive_command};
}
