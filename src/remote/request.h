// What a controller can ask for: any setting but a file's name, and the verbs of request.c. Nothing
// here can write a file, name one to read, or start a camera or a microphone.
#pragma once

#include "input/command.h"

typedef struct Verb Verb;

// A verb or else a setting, with its arguments.
typedef struct {
    const Verb *verb;
    SettingId setting;
    char *text;  // owned: a setting's value, words, or a preset's name
    Event event; // the other arguments, and the kind
} Request;

// `words` ends in NULL, and has the arguments as a take would write them.
bool request_parse(Request *request, const char *name, const char *const *words, GError **error);
void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

// The name and first argument under which a click on the panel can be asked for, or NULL. Free the
// argument with g_free.
const char *request_name_of_event(const Event *event, char **argument);
const char *request_name_of_command(const Command *command, char **argument);

// An array of Request, which stays short however many are added.
GArray *requests_new(void);

// Takes over `request`, in place of an earlier one that it leaves nothing to do.
void requests_add(GArray *requests, Request *request);

// Sends them in order, with each run of settings as one change. Returns how many were refused.
int requests_send(const GArray *requests, UserSink sink);
