#include "audio/speaker.h"

#include "audio/decoder.h"

#include <SDL.h>

enum {
    RATE = 48000,
    CHANNELS = 2,
    BYTES_PER_SECOND = sizeof(float) * RATE * CHANNELS,
    DEVICE_FRAMES = 512,
    CHUNK = BYTES_PER_SECOND / 20,
    MOST_QUEUED = BYTES_PER_SECOND,
};

struct Speaker {
    SDL_AudioDeviceID device;
    Child *decoder;
    GThread *feeder;
    double start;
    GMutex lock; // of what follows
    GCond ending;
    bool is_over;
    gint64 sent; // bytes
};

static void *feed(void *context) {
    Speaker *speaker = context;
    for (bool goes_on = true; goes_on;) {
        char chunk[CHUNK];
        size_t bytes = child_read(speaker->decoder, chunk, sizeof chunk);
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&speaker->lock);
        SDL_QueueAudio(speaker->device, chunk, (Uint32)bytes);
        speaker->sent += (gint64)bytes;
        speaker->is_over |= bytes < sizeof chunk;
        while (!speaker->is_over && SDL_GetQueuedAudioSize(speaker->device) > MOST_QUEUED)
            g_cond_wait_until(&speaker->ending, &speaker->lock,
                              g_get_monotonic_time() + G_TIME_SPAN_SECOND / 10);
        goes_on = !speaker->is_over;
    }
    return NULL;
}

Speaker *speaker_start(const char *path, double start, GError **error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        (void)error_fail(error, "cannot play sound (%s)", SDL_GetError());
        return NULL;
    }
    g_autoptr(Speaker) speaker = g_new0(Speaker, 1);
    g_mutex_init(&speaker->lock);
    g_cond_init(&speaker->ending);
    speaker->start = start;
    SDL_AudioSpec format = {
        .freq = RATE, .format = AUDIO_F32SYS, .channels = CHANNELS, .samples = DEVICE_FRAMES};
    speaker->device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    if (!speaker->device) {
        (void)error_fail(error, "cannot play sound (%s)", SDL_GetError());
        return NULL;
    }
    speaker->decoder = decoder_start(path, (DecoderParams){RATE, CHANNELS, start}, error);
    if (!speaker->decoder) return NULL;
    speaker->feeder = g_thread_new("speaker", feed, speaker);
    return g_steal_pointer(&speaker);
}

void speaker_destroy(Speaker *speaker) {
    if (!speaker) return;
    if (speaker->feeder) {
        g_mutex_lock(&speaker->lock);
        speaker->is_over = true;
        g_cond_signal(&speaker->ending);
        g_mutex_unlock(&speaker->lock);
        child_stop(speaker->decoder);
        g_thread_join(speaker->feeder);
    }
    child_destroy(speaker->decoder);
    if (speaker->device) SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    g_cond_clear(&speaker->ending);
    g_mutex_clear(&speaker->lock);
    g_free(speaker);
}

void speaker_pause(Speaker *speaker, bool paused) {
    SDL_PauseAudioDevice(speaker->device, paused);
}

double speaker_position(Speaker *speaker) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&speaker->lock);
    double taken = (double)(speaker->sent - SDL_GetQueuedAudioSize(speaker->device));
    // The device holds about two buffers that have not sounded yet.
    return speaker->start + MAX(taken / BYTES_PER_SECOND - 2. * DEVICE_FRAMES / RATE, 0);
}

bool speaker_is_lost(const Speaker *speaker) {
    return SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED;
}

bool speaker_has_ended(Speaker *speaker) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&speaker->lock);
    return speaker->is_over && !SDL_GetQueuedAudioSize(speaker->device);
}
