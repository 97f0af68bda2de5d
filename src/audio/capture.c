#include "audio/capture.h"

#include "audio/listener.h"

#include <math.h>

static const double RETRY_SECONDS = 1;
static const double PATIENCE = .25; // an input that sends nothing for longer is silent

enum { HISTORY = CAPTURE_MOST_DELAY * HOPS_PER_SECOND + 1 };

struct Capture {
    const InputType *type;
    void *input;
    bool is_missing; // and the user has been told
    double next_try, heard_until;
    Listener *listener;
    float samples[2 * HOP];
    int count;
    Signals history[HISTORY];
    int newest;
};

Capture *capture_create(const InputType *type) {
    Capture *capture = g_new0(Capture, 1);
    capture->type = type;
    capture->next_try = capture->heard_until = -INFINITY;
    capture->listener = listener_create();
    return capture;
}

void capture_destroy(Capture *capture) {
    if (!capture) return;
    if (capture->input) capture->type->close(capture->input);
    listener_destroy(capture->listener);
    g_free(capture);
}

const InputType *capture_type(const Capture *capture) {
    return capture->type;
}

bool capture_is_open(const Capture *capture) {
    return capture->input;
}

static void hear(Capture *capture, const float samples[HOP]) {
    capture->newest = (capture->newest + 1) % HISTORY;
    capture->history[capture->newest] = listener_hear(capture->listener, samples);
}

static char *try_to_open(Capture *capture, double now) {
    g_autoptr(GError) error = NULL;
    const InputType *type = capture->type;
    capture->input = type->open(&error);
    capture->next_try = type->returns ? now + RETRY_SECONDS : INFINITY;
    if (capture->is_missing == !capture->input) return NULL;
    capture->is_missing = !capture->input;
    if (capture->input) return g_strdup_printf("hearing %s again", type->title);
    return g_strdup_printf("cannot hear %s (%s)%s", type->title, error->message,
                           type->returns ? "; waiting for it" : "");
}

static char *read_input(Capture *capture, double now) {
    g_autoptr(GError) error = NULL;
    const InputType *type = capture->type;
    int count;
    while ((count = type->read(capture->input, capture->samples + capture->count, HOP, &error)) >
           0) {
        capture->heard_until = now;
        if ((capture->count += count) < HOP) continue;
        hear(capture, capture->samples);
        capture->count -= HOP;
        memcpy(capture->samples, capture->samples + HOP, (size_t)capture->count * sizeof(float));
    }
    if (count == 0) return NULL;
    type->close(g_steal_pointer(&capture->input));
    capture->is_missing = true;
    if (error) return g_strdup(error->message);
    return g_strdup_printf(type->returns ? "lost %s; waiting for it" : "%s has ended", type->title);
}

char *capture_update(Capture *capture, double now) {
    char *news = capture->input             ? read_input(capture, now)
                 : now >= capture->next_try ? try_to_open(capture, now)
                                            : NULL;
    capture->heard_until = fmax(capture->heard_until, now - PATIENCE - 1);
    while (capture->heard_until < now - PATIENCE) {
        hear(capture, (float[HOP]){0});
        capture->heard_until += 1. / HOPS_PER_SECOND;
    }
    return news;
}

Signals capture_signals(const Capture *capture, double delay) {
    int hops = (int)lround(CLAMP(delay, 0, CAPTURE_MOST_DELAY) * HOPS_PER_SECOND);
    return capture->history[(capture->newest + HISTORY - hops) % HISTORY];
}
