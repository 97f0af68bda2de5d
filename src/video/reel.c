#include "video/reel.h"

enum { FRAMES_AHEAD = 6 };

struct Reel {
    Child *ffmpeg;
    GThread *reader;
    Picture frames[FRAMES_AHEAD + 1];
    Picture end;               // in either queue, it says that nothing follows
    GAsyncQueue *empty, *full; // of those
    Picture *shown;
    int64_t taken; // frames
    bool has_failed;
};

static void *read_frames(void *context) {
    Reel *reel = context;
    for (Picture *frame; (frame = g_async_queue_pop(reel->empty)) != &reel->end &&
                         frames_read(reel->ffmpeg, frame);)
        g_async_queue_push(reel->full, frame);
    g_async_queue_push(reel->full, &reel->end);
    return NULL;
}

Reel *reel_open(const char *path, GError **error) {
    Child *ffmpeg = frames_start(path, true, error);
    if (!ffmpeg) return NULL;
    Reel *reel = g_new(Reel, 1);
    *reel = (Reel){.ffmpeg = ffmpeg, .empty = g_async_queue_new(), .full = g_async_queue_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(reel->frames); i++)
        g_async_queue_push(reel->empty, &reel->frames[i]);
    reel->reader = g_thread_new("reel", read_frames, reel);
    return reel;
}

void reel_close(Reel *reel) {
    if (!reel) return;
    g_async_queue_push_front(reel->empty, &reel->end);
    child_stop(reel->ffmpeg);
    g_thread_join(reel->reader);
    child_destroy(reel->ffmpeg);
    for (size_t i = 0; i < G_N_ELEMENTS(reel->frames); i++) g_free(reel->frames[i].pixels);
    g_async_queue_unref(reel->empty);
    g_async_queue_unref(reel->full);
    g_free(reel);
}

const Picture *reel_wind(Reel *reel, int64_t number, bool may_wait) {
    int64_t before = reel->taken;
    while (reel->taken <= number && !reel->has_failed) {
        Picture *next =
            may_wait ? g_async_queue_pop(reel->full) : g_async_queue_try_pop(reel->full);
        reel->has_failed = next == &reel->end;
        if (!next || reel->has_failed) break;
        if (reel->shown) g_async_queue_push(reel->empty, reel->shown);
        reel->shown = next;
        reel->taken++;
    }
    return reel->taken > before ? reel->shown : NULL;
}

int64_t reel_place(const Reel *reel) {
    return reel->taken - 1;
}

bool reel_has_failed(const Reel *reel) {
    return reel->has_failed;
}
