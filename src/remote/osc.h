// Listens for OSC over UDP. A thread of its own reads and checks the packets, and keeps only what
// still matters, so a frame does the same work however many have come.
#pragma once

#include "input/command.h"

#define OSC_USUAL_PORT "9000"

typedef struct Osc Osc;

typedef struct {
    char address[64]; // "127.0.0.1:9000"
    bool is_public;   // other computers can reach it
    int64_t taken, dropped;
    char last_fault[160]; // why the latest was dropped
} OscStatus;

// Fails, with a usage error, unless `where` is "[ADDRESS:]PORT" with an address in numbers.
bool osc_check_address(const char *where, GError **error);

// Without an address it listens on loopback. Port 0 is any that is free.
Osc *osc_open(const char *where, GError **error);
void osc_close(Osc *osc);

// Sends what has come since the last call. True if there was anything.
bool osc_deliver(Osc *osc, UserSink sink);

OscStatus osc_status(Osc *osc);
