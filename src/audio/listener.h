// Signals from live sound, with no look-ahead.
#pragma once

#include "audio/spectrum.h"
#include "settings/signals.h"

typedef struct Listener Listener;

Listener *listener_create(void);
void listener_destroy(Listener *listener);

// The signals at the end of these samples.
Signals listener_hear(Listener *listener, const float samples[HOP]);
