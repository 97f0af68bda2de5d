#include "audio/song_job.h"

struct SongJob {
    char *path;
    GThread *thread;
    GError *error;
    int is_cancelled, is_done; // atomic
};

static void *work(void *context) {
    SongJob *job = context;
    Song *song = song_load(job->path, (SongOptions){.cancel = &job->is_cancelled}, &job->error);
    g_atomic_int_set(&job->is_done, true);
    return song;
}

SongJob *song_job_start(const char *path) {
    SongJob *job = g_new0(SongJob, 1);
    job->path = g_strdup(path);
    job->thread = g_thread_new("song", work, job);
    return job;
}

const char *song_job_path(const SongJob *job) {
    return job->path;
}

bool song_job_is_done(const SongJob *job) {
    return g_atomic_int_get(&job->is_done);
}

Song *song_job_finish(SongJob *job, GError **error) {
    Song *song = g_thread_join(job->thread);
    if (job->error) g_propagate_error(error, job->error);
    g_free(job->path);
    g_free(job);
    return song;
}

void song_job_cancel(SongJob *job) {
    if (!job) return;
    g_atomic_int_set(&job->is_cancelled, true);
    song_unref(song_job_finish(job, NULL));
}
