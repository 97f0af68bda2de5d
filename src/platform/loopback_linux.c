// Through PulseAudio's protocol, which PipeWire also serves. SDL cannot ask for the default
// output's monitor.
#include "platform/loopback.h"

#include <pulse/pulseaudio.h>

enum { PATIENCE = G_TIME_SPAN_SECOND / 2 };

struct Loopback {
    pa_mainloop *loop;
    pa_context *context;
    pa_stream *stream;
    size_t used; // samples of the present fragment that were read
};

static bool is_connecting(const Loopback *loopback) {
    if (loopback->stream) return pa_stream_get_state(loopback->stream) == PA_STREAM_CREATING;
    return pa_context_get_state(loopback->context) < PA_CONTEXT_READY;
}

static void await_connection(Loopback *loopback) {
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    while (is_connecting(loopback) && g_get_monotonic_time() < deadline)
        if (pa_mainloop_iterate(loopback->loop, false, NULL) <= 0) g_usleep(500);
}

static bool connect_stream(Loopback *loopback, int rate) {
    if (pa_context_connect(loopback->context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) < 0) return false;
    await_connection(loopback);
    pa_sample_spec format = {PA_SAMPLE_FLOAT32NE, (uint32_t)rate, 1};
    loopback->stream = pa_stream_new(loopback->context, "What is playing", &format, NULL);
    pa_buffer_attr buffer = {.maxlength = (uint32_t)pa_bytes_per_second(&format) * 2,
                             .fragsize = (uint32_t)pa_usec_to_bytes(5000, &format)};
    // Without DONT_MOVE, the server would hand a stream whose output is unplugged to a microphone.
    if (!loopback->stream ||
        pa_stream_connect_record(loopback->stream, "@DEFAULT_MONITOR@", &buffer,
                                 PA_STREAM_ADJUST_LATENCY | PA_STREAM_DONT_MOVE) < 0)
        return false;
    await_connection(loopback);
    return pa_stream_get_state(loopback->stream) == PA_STREAM_READY;
}

// Ends the stream when another output becomes the default, so that its owner opens that one.
static void on_server_info(pa_context *context G_GNUC_UNUSED, const pa_server_info *info,
                           void *stream) {
    if (!info || pa_stream_get_state(stream) != PA_STREAM_READY) return;
    g_autofree char *monitor = g_strconcat(info->default_sink_name, ".monitor", NULL);
    if (g_strcmp0(monitor, pa_stream_get_device_name(stream))) pa_stream_disconnect(stream);
}

static void on_server_change(pa_context *context, pa_subscription_event_type_t type G_GNUC_UNUSED,
                             uint32_t index G_GNUC_UNUSED, void *stream) {
    pa_operation *operation = pa_context_get_server_info(context, on_server_info, stream);
    if (operation) pa_operation_unref(operation);
}

Loopback *loopback_open(int rate, GError **error) {
    Loopback *loopback = g_new0(Loopback, 1);
    loopback->loop = pa_mainloop_new();
    loopback->context = pa_context_new(pa_mainloop_get_api(loopback->loop), "curlfield");
    if (!connect_stream(loopback, rate)) {
        (void)error_fail(error, "PulseAudio or PipeWire: %s",
                         pa_strerror(pa_context_errno(loopback->context)));
        loopback_close(loopback);
        return NULL;
    }
    pa_context_set_subscribe_callback(loopback->context, on_server_change, loopback->stream);
    pa_operation_unref(
        pa_context_subscribe(loopback->context, PA_SUBSCRIPTION_MASK_SERVER, NULL, NULL));
    return loopback;
}

int loopback_read(Loopback *loopback, float *samples, int most) {
    while (pa_mainloop_iterate(loopback->loop, false, NULL) > 0) continue;
    const void *fragment;
    size_t bytes;
    if (pa_stream_peek(loopback->stream, &fragment, &bytes) < 0) return -1;
    size_t count = fragment ? MIN(bytes / sizeof(float) - loopback->used, (size_t)most) : 0;
    if (count) memcpy(samples, (const float *)fragment + loopback->used, count * sizeof(float));
    loopback->used += count;
    if (bytes && (!fragment || loopback->used == bytes / sizeof(float))) {
        pa_stream_drop(loopback->stream);
        loopback->used = 0;
    }
    return (int)count;
}

void loopback_close(Loopback *loopback) {
    pa_context_disconnect(loopback->context);
    if (loopback->stream) pa_stream_unref(loopback->stream);
    pa_context_unref(loopback->context);
    pa_mainloop_free(loopback->loop);
    g_free(loopback);
}
