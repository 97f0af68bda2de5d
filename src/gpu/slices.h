// Drivers reset a GPU that spends two seconds on one submission. So long work is cut into slices,
// sized by the time that its program was measured to take, and short work is sent off before it
// piles up. gpu/program.c does this for every dispatch and draw.
//
// The time is that of a wait for the GPU: Intel's driver runs compute work in a queue that timer
// queries do not watch. Work that is known to be short is never waited for.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double longest;        // seconds of work in one submission; INFINITY where nothing resets
    gint64 (*clock)(void); // microseconds
    double unsent;         // seconds of work since the last submission
} Submissions;

// What is known of one program. Zero is nothing.
typedef struct {
    double seconds, weight; // what an item of that weight took
    gint64 last_run;
} ProgramCost;

// for (Slice slice = slice_work(...); slice_next(&slice);) issue `count` items from `first`;
typedef struct {
    size_t first, count; // the count is a power of two, but for the last

    Submissions *submissions;
    ProgramCost *cost;
    size_t total, previous;
    double weight;
    bool is_measured;
    gint64 began;
} Slice;

// `weight` is roughly the invocations, samples or pixels that one of the `total` items makes.
Slice slice_work(Submissions *submissions, ProgramCost *cost, size_t total, double weight);
bool slice_next(Slice *slice);

// Counts light work that has been issued whole, such as an image pass.
void submissions_add(Submissions *submissions, double invocations);
