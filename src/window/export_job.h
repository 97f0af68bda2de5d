// An export started from the window: this same program, run with --output beside it.
#pragma once

#include "input/command.h"
#include "platform/child.h"
#include "window/session.h"

// Zero is one that is not running.
typedef struct {
    Child *child;
    char *path;         // in the user's pictures or videos folder
    char *scratch_take; // holds the settings and shapes, unless the session's take is exported
    double progress, seconds_left;
} ExportJob;

bool export_job_start(ExportJob *job, Session *session, const ExportOrder *order, GError **error);

// Reads its progress. True once it has ended.
bool export_job_poll(ExportJob *job);

// Cancels it if it still runs. Returns the path of the file, or NULL and leaves no file.
char *export_job_finish(ExportJob *job, GError **error);
