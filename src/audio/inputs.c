#include "audio/inputs.h"

#include "audio/decoder.h"
#include "audio/spectrum.h"
#include "platform/loopback.h"

#include <SDL.h>

static void *open_system(GError **error) {
    return loopback_open(HEARING_RATE, error);
}

static int read_system(void *input, float *samples, int most, GError **error G_GNUC_UNUSED) {
    return loopback_read(input, samples, most);
}

static void close_system(void *input) {
    loopback_close(input);
}

const InputType INPUT_SYSTEM = {"system",    "the computer's sound", true, open_system, read_system,
                                close_system};

static void *open_microphone(GError **error) {
    SDL_AudioSpec format = {
        .freq = HEARING_RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 256};
    bool has_audio = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    SDL_AudioDeviceID device = has_audio ? SDL_OpenAudioDevice(NULL, true, &format, NULL, 0) : 0;
    if (device) {
        SDL_PauseAudioDevice(device, false);
    } else {
        (void)error_fail(error, "%s", SDL_GetError());
        if (has_audio) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return GUINT_TO_POINTER(device);
}

static int read_microphone(void *input, float *samples, int most, GError **error G_GNUC_UNUSED) {
    SDL_AudioDeviceID device = GPOINTER_TO_UINT(input);
    if (SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_STOPPED) return -1;
    return (int)(SDL_DequeueAudio(device, samples, (Uint32)most * sizeof(float)) / sizeof(float));
}

static void close_microphone(void *input) {
    SDL_CloseAudioDevice(GPOINTER_TO_UINT(input));
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

const InputType INPUT_MICROPHONE = {"mic",           "the microphone", true,
                                    open_microphone, read_microphone,  close_microphone};

typedef struct {
    Child *decoder;
    GThread *reader;
    GAsyncQueue *hops; // of HOP floats
    int has_ended;     // atomic
} Stream;

// A file that is piped in arrives all at once, and is slowed to the pace of its sound. After a
// stall only a short backlog is let through at once.
static void *read_hops(void *context) {
    enum { HOP_TIME = G_TIME_SPAN_SECOND / HOPS_PER_SECOND, BACKLOG = 50 * HOP_TIME };
    Stream *stream = context;
    float hop[HOP];
    gint64 due = 0;
    while (!g_atomic_int_get(&stream->has_ended) &&
           child_read(stream->decoder, hop, sizeof hop) == sizeof hop) {
        g_async_queue_push(stream->hops, g_memdup2(hop, sizeof hop));
        gint64 now = g_get_monotonic_time();
        due = MAX(due, now - BACKLOG) + HOP_TIME - 10; // a thousandth fast, as the source may be
        if (due > now) g_usleep((gulong)(due - now));
    }
    g_atomic_int_set(&stream->has_ended, true);
    return NULL;
}

static void *open_stream(GError **error) {
    Child *decoder = decoder_start(SOUND_STREAM, (DecoderParams){HEARING_RATE, 1, 0}, error);
    if (!decoder) return NULL;
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.decoder = decoder, .hops = g_async_queue_new_full(g_free)};
    stream->reader = g_thread_new("sound stream", read_hops, stream);
    return stream;
}

static int read_stream(void *input, float *samples, int most, GError **error) {
    Stream *stream = input;
    bool has_ended = g_atomic_int_get(&stream->has_ended);
    g_autofree float *hop = most >= HOP ? g_async_queue_try_pop(stream->hops) : NULL;
    if (hop) memcpy(samples, hop, HOP * sizeof(float));
    if (hop || !has_ended) return hop ? HOP : 0;
    g_autofree char *complaint = decoder_complaint(stream->decoder, SOUND_STREAM);
    if (complaint) (void)error_fail(error, "%s", complaint);
    return -1;
}

static void close_stream(void *input) {
    Stream *stream = input;
    g_atomic_int_set(&stream->has_ended, true);
    child_stop(stream->decoder);
    g_thread_join(stream->reader);
    child_destroy(stream->decoder);
    g_async_queue_unref(stream->hops);
    g_free(stream);
}

const InputType INPUT_STREAM = {SOUND_STREAM, "standard input", false,
                                open_stream,  read_stream,      close_stream};

const InputType *input_type_find(const char *name) {
    const InputType *types[] = {&INPUT_SYSTEM, &INPUT_MICROPHONE, &INPUT_STREAM};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (!g_ascii_strcasecmp(name, types[i]->name)) return types[i];
    return NULL;
}
