// How far a long job has come. A zeroed Progress reports to nobody.
#pragma once

#include <stddef.h>

typedef struct {
    void (*receive)(void *context, float whole);
    void *context;
    float from, to; // the stretch of the whole that this part is
} Progress;

// The part of `progress` between two fractions of it.
static inline Progress progress_part(Progress progress, float from, float to) {
    float start = progress.from, span = progress.to - progress.from;
    progress.from = start + span * from;
    progress.to = start + span * to;
    return progress;
}

static inline void progress_report(Progress progress, size_t done, size_t total) {
    if (!progress.receive || total == 0) return;
    progress.receive(progress.context, progress_part(progress, (float)done / (float)total, 1).from);
}

// For the inside of a tight loop.
static inline void progress_report_rarely(Progress progress, size_t done, size_t total) {
    if (done % 65536 == 0) progress_report(progress, done, total);
}
