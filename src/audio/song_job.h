// Analyses a song beside the frames.
#pragma once

#include "audio/song.h"

typedef struct SongJob SongJob;

SongJob *song_job_start(const char *path);
const char *song_job_path(const SongJob *job);
bool song_job_is_done(const SongJob *job);

// Both free the job. Cancelling accepts NULL.
Song *song_job_finish(SongJob *job, GError **error);
void song_job_cancel(SongJob *job);
