// Listens to a live input, and takes it up again after it was missing or unplugged. No sound is
// kept beyond the 43 ms that are being analysed.
#pragma once

#include "audio/inputs.h"
#include "settings/signals.h"

enum { CAPTURE_MOST_DELAY = 1 }; // seconds

typedef struct Capture Capture;

Capture *capture_create(const InputType *type);
void capture_destroy(Capture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Capture, capture_destroy)

const InputType *capture_type(const Capture *capture);
bool capture_is_open(const Capture *capture);

// Hears what has arrived; call it for every frame. `now` is seconds on a steady clock. Returns a
// message when the input was lost or has come back, else NULL. Free with g_free.
char *capture_update(Capture *capture, double now);

// The signals of `delay` seconds ago.
Signals capture_signals(const Capture *capture, double delay);
