#include "gpu/slices.h"

#include <glad/gl.h>
#include <math.h>

// Seconds on the slowest of GPUs: an invocation of a program that has never run, and of a light
// one.
static const double UNKNOWN_COST = 1e-6, LIGHT_COST = 2e-9;

// A program that comes round this often has not grown slow since it was measured, because the CPU
// cannot run far ahead of the GPU. In microseconds.
enum { TRUSTED_PERIOD = 250000 };

// From one slice to the next, in case later items cost more than the first.
enum { MOST_GROWTH = 4 };

static void add_seconds(Submissions *submissions, double seconds) {
    submissions->unsent += seconds;
    if (submissions->unsent <= submissions->longest) return;
    glFlush();
    submissions->unsent = 0;
}

void submissions_add(Submissions *submissions, double invocations) {
    add_seconds(submissions, invocations * LIGHT_COST);
}

// A lighter item is not taken to be faster.
static double item_seconds(const Slice *slice) {
    const ProgramCost *cost = slice->cost;
    if (cost->weight == 0) return UNKNOWN_COST * slice->weight;
    return cost->seconds * fmax(slice->weight / cost->weight, 1);
}

Slice slice_work(Submissions *submissions, ProgramCost *cost, size_t total, double weight) {
    Slice slice = {.submissions = submissions, .cost = cost, .total = total, .weight = weight};
    if (isinf(submissions->longest)) return slice;
    gint64 now = submissions->clock();
    bool is_trusted = cost->weight > 0 && now - cost->last_run < TRUSTED_PERIOD;
    slice.is_measured = !is_trusted || item_seconds(&slice) * (double)total > submissions->longest;
    cost->last_run = now;
    return slice;
}

static gint64 wait_for_gpu(Submissions *submissions) {
    glFinish();
    submissions->unsent = 0;
    return submissions->clock();
}

static void measure(Slice *slice) {
    gint64 now = wait_for_gpu(slice->submissions);
    bool is_remnant = slice->first + slice->count == slice->total && slice->count < slice->previous;
    // The time of a remnant is mostly that of the wait itself.
    if (slice->count && !is_remnant) {
        double seconds = (double)MAX(now - slice->began, 1) / G_USEC_PER_SEC;
        *slice->cost = (ProgramCost){seconds / (double)slice->count, slice->weight, now};
    }
    slice->began = now;
}

static size_t most_items(const Slice *slice) {
    double fitting = slice->submissions->longest / item_seconds(slice);
    if (slice->previous) fitting = fmin(fitting, (double)slice->previous * MOST_GROWTH);
    if (fitting >= (double)(slice->total - slice->first)) return SIZE_MAX;
    return (size_t)1 << ilogb(fmax(fitting, 1));
}

bool slice_next(Slice *slice) {
    if (slice->is_measured)
        measure(slice);
    else
        add_seconds(slice->submissions, item_seconds(slice) * (double)slice->count);
    slice->first += slice->count;
    slice->previous = slice->count;
    slice->count = slice->total - slice->first;
    if (slice->is_measured) slice->count = MIN(slice->count, most_items(slice));
    return slice->count > 0;
}
