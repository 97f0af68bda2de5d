#include "audio/synth.h"

#include "base/random.h"
#include "support/test.h"

#include <glib/gstdio.h>

GArray *synth_silence(double seconds) {
    return g_array_set_size(g_array_new(false, true, sizeof(float)),
                            (guint)(seconds * HEARING_RATE));
}

static guint index_at(const GArray *sound, double time) {
    return MIN((guint)(time * HEARING_RATE), sound->len);
}

void synth_hiss(GArray *sound, double start, double end, float amplitude, float darkness) {
    Random random = {index_at(sound, start)};
    float value = 0;
    for (guint i = index_at(sound, start); i < index_at(sound, end); i++) {
        value = darkness * value + (float)random_between(&random, -1, 1);
        g_array_index(sound, float, i) += amplitude * sqrtf(1 - darkness * darkness) * value;
    }
}

// With `hertz` 0, noise.
static void strike(GArray *sound, double start, double end, float amplitude, double hertz,
                   double decay) {
    Random random = {index_at(sound, start)};
    for (guint first = index_at(sound, start), i = first; i < index_at(sound, end); i++) {
        double since = (double)(i - first) / HEARING_RATE;
        double wave = hertz > 0 ? sin(2 * G_PI * hertz * since) : random_between(&random, -1, 1);
        double release = fmin((end - start - since) / .03, 1);
        g_array_index(sound, float, i) += amplitude * (float)(wave * release * exp(-since / decay));
    }
}

void synth_tone(GArray *sound, double start, double end, float amplitude, double hertz) {
    strike(sound, start, end, amplitude, hertz, INFINITY);
}

void synth_band(GArray *sound, double start, double end, double bpm, bool has_bass) {
    static const double ROOTS[] = {440, 349.2, 523.3, 392};
    double length = 60 / bpm;
    for (int beat = 0; start + beat * length < end; beat++) {
        double time = start + beat * length, root = ROOTS[beat / 4 % 4];
        if (beat % 2) strike(sound, time, time + .2, .3F, 0, .04);
        if (beat % 2) strike(sound, time, time + .2, .2F, 260, .04);
        if (beat % 2 == 0 && has_bass) strike(sound, time, time + .3, .6F, 60, .08);
        for (int half = 0; half < 2; half++)
            strike(sound, time + half * length / 2, time + half * length / 2 + .1, .05F, 0, .015);
        for (int note = 0; note < 2 && beat % 4 == 0; note++)
            strike(sound, time, fmin(time + 4 * length, end), .06F, root * (1 + note * .5), 3);
    }
}

void synth_scale(GArray *sound, double start, float factor) {
    for (guint i = index_at(sound, start); i < sound->len; i++)
        g_array_index(sound, float, i) *= factor;
}

#define TAG(word) ((guint32)((word)[0] | (word)[1] << 8 | (word)[2] << 16 | (word)[3] << 24))

void synth_write(const GArray *sound, const char *path) {
    enum { FLOAT_MONO = 3 | 1 << 16, FRAME_AND_BITS = 4 | 32 << 16 };
    guint32 bytes = sound->len * 4;
    guint32 header[] = {TAG("RIFF"), 36 + bytes,   TAG("WAVE"),      TAG("fmt "),    16,
                        FLOAT_MONO,  HEARING_RATE, 4 * HEARING_RATE, FRAME_AND_BITS, TAG("data"),
                        bytes};

    g_autoptr(GString) file = g_string_new_len((const char *)header, sizeof header);
    g_string_append_len(file, sound->data, bytes);
    assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

Song *synth_analyse(const GArray *sound, bool as_live) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("curlfield-XXXXXX.wav", &path, NULL), NULL);
    synth_write(sound, path);
    g_autoptr(GError) error = NULL;
    Song *song = song_load(path, (SongOptions){.as_live = as_live}, &error);
    g_remove(path);
    assert_no_error(error);
    return song;
}
