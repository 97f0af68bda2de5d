// The jet emitters: a nozzle at the edge of the view that aims at its centre, or two that face.
#pragma once

#include "air/current.h"
#include "air/solver.h"
#include "settings/settings.h"

static inline bool jets_are_used(const Settings *settings) {
    return settings->emitter == EMITTER_JET || settings->emitter == EMITTER_JETS;
}

static inline bool jets_puff(const Settings *settings) {
    return jets_are_used(settings) && settings->puffs > 0;
}

// Else they are hollow sheets of threads.
static inline bool jets_are_solid(const Settings *settings) {
    return jets_are_used(settings) && settings->threads < HOLLOW_THREADS;
}

// Fills in the nozzle, its aim and its puffs, for jets that started `age` seconds ago.
void jets_describe(const Settings *settings, bool is_tall, double age, CurrentParams *params);

// Adds their pushes in the world, for a step of `seconds` that starts `age` after they did.
void jets_push(const Settings *settings, const CurrentParams *jet, double age, float seconds,
               AirPushes *pushes);
