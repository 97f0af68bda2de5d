// Signals from a whole recording: each beat is chosen knowing what follows it, and nothing lags.
#pragma once

#include "audio/spectrum.h"

#include <glib.h>

typedef struct Hindsight Hindsight;

Hindsight *hindsight_create(void);
void hindsight_hear(Hindsight *hindsight, const float samples[HOP]);

// Frees it, and returns PackedSignals for the times 0, 0.01, 0.02...
GArray *hindsight_finish(Hindsight *hindsight);
