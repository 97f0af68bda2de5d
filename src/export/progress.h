// Tells how far an output is and how long it still needs.
#pragma once

#include "base/error.h"

// Start as `ProgressReport progress = {.name = path, .is_for_program = ...};`
typedef struct {
    const char *name;
    bool
        is_for_program; // lines for progress_parse on standard output, else words on standard error

    // Private.
    gint64 started, shown;
    double first_part;
    bool is_on_terminal;
} ProgressReport;

// `part` is 0 to 1. Call it as often as you like.
void progress_update(ProgressReport *progress, double part);

// Clears the line on a terminal.
void progress_end(const ProgressReport *progress);

// Reads a line of `curlfield --output FILE --progress`. `seconds_left` is negative while unknown.
bool progress_parse(const char *line, double *part, double *seconds_left);

// "45 s", "3 min 20 s" or "2 h 5 min". Free with g_free.
char *progress_format_time(double seconds);
