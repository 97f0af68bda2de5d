// An export started from the window: this same program, run with --output beside it.
#pragma once

#include "engine/player.h"
#include "input/command.h"
#include "platform/child.h"

// Zero is one that is not running.
typedef struct {
    Child *child;
    char *path;         // in the user's pictures or videos folder
    char *scratch_take; // holds the settings and shapes, unless a take is exported
    double progress, seconds_left;
} ExportJob;

// Exports the take at `take`, or else the player's settings and shapes.
bool export_job_start(ExportJob *job, Player *player, const char *take, const ExportOrder *order,
                      GError **error);

// Reads its progress. True once it has ended.
bool export_job_poll(ExportJob *job);

// Cancels it if it still runs. Returns the path of the file, or NULL and leaves no file.
char *export_job_finish(ExportJob *job, GError **error);
