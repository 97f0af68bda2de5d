#include "audio/song.h"

#include "audio/decoder.h"
#include "audio/hindsight.h"
#include "audio/listener.h"

#include <math.h>

struct Song {
    char *path, *warning;
    GArray *rows; // PackedSignals, for the times 0, 0.01, 0.02...
    gint64 samples;
};

// Gives each hop to the listener, or else to `hindsight`. True if the sound came to its end.
static bool hear_all(Song *song, Child *decoder, SongOptions options, Listener *listener,
                     Hindsight *hindsight) {
    double most = options.most_seconds > 0 ? options.most_seconds : SONG_MOST_HOURS * 3600. + 1;
    while (song_seconds(song) < most && !(options.cancel && g_atomic_int_get(options.cancel))) {
        float samples[HOP] = {0};
        size_t count = child_read(decoder, samples, sizeof samples) / sizeof(float);
        song->samples += (gint64)count;
        if (listener) {
            PackedSignals row = signals_pack(listener_hear(listener, samples));
            g_array_append_val(song->rows, row);
        } else {
            hindsight_hear(hindsight, samples);
        }
        if (count < HOP) return true;
    }
    return false;
}

static bool analyse(Song *song, Child *decoder, SongOptions options) {
    if (!options.as_live) {
        Hindsight *hindsight = hindsight_create();
        bool has_ended = hear_all(song, decoder, options, NULL, hindsight);
        song->rows = hindsight_finish(hindsight);
        return has_ended;
    }
    song->rows = g_array_new(false, true, sizeof(PackedSignals));
    g_array_set_size(song->rows, 1); // at time 0 nothing has been heard
    Listener *listener = listener_create();
    bool has_ended = hear_all(song, decoder, options, listener, NULL);
    listener_destroy(listener);
    return has_ended;
}

static bool check(const Song *song, GError **error) {
    if (!song->samples && song->warning) return error_fail(error, "%s", song->warning);
    if (!song->samples) return error_fail(error, "%s has no sound", song->path);
    if (song_seconds(song) > SONG_MOST_HOURS * 3600.)
        return error_fail(error, "%s is longer than %d hours; play it with --audio system",
                          song->path, SONG_MOST_HOURS);
    return true;
}

Song *song_load(const char *path, SongOptions options, GError **error) {
    g_autoptr(Child) decoder = decoder_start(path, (DecoderParams){HEARING_RATE, 1, 0}, error);
    if (!decoder) return NULL;
    g_autoptr(Song) song = g_atomic_rc_box_new0(Song);
    song->path = g_strdup(path);
    if (analyse(song, decoder, options)) song->warning = decoder_complaint(decoder, path);
    return check(song, error) ? g_steal_pointer(&song) : NULL;
}

static void clear(void *data) {
    Song *song = data;
    g_array_unref(song->rows);
    g_free(song->path);
    g_free(song->warning);
}

Song *song_ref(Song *song) {
    return g_atomic_rc_box_acquire(song);
}

void song_unref(Song *song) {
    if (song) g_atomic_rc_box_release_full(song, clear);
}

const char *song_path(const Song *song) {
    return song->path;
}

double song_seconds(const Song *song) {
    return (double)song->samples / HEARING_RATE;
}

const char *song_warning(const Song *song) {
    return song->warning;
}

Signals song_signals(const Song *song, double time) {
    double row = round(time * HOPS_PER_SECOND);
    if (!(row >= 0 && row < song->rows->len)) return (Signals){0};
    return signals_unpack(g_array_index(song->rows, PackedSignals, (guint)row));
}
