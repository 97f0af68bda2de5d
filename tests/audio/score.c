#include "audio/score.h"

#include <math.h>

static const double STEP = .01;
static const double TOGETHER = .03; // drums that are struck this close are one hit

GArray *score_moments(const Song *song, Signal signal) {
    GArray *times = g_array_new(false, false, sizeof(double));
    bool is_ramp = signal == SIGNAL_BEAT || signal == SIGNAL_BAR;
    float before = 0;
    double last = -1;
    for (int i = 0; i * STEP < song_seconds(song); i++) {
        double time = i * STEP;
        float now = song_signals(song, time).value[signal];
        bool is_moment = is_ramp ? now < before - .5F : now > before + .3F;
        if (is_moment && time - last > TOGETHER) g_array_append_val(times, time);
        if (is_moment) last = time;
        before = now;
    }
    return times;
}

static guint first_from(const GArray *times, double start) {
    guint i = 0;
    while (i < times->len && g_array_index(times, double, i) < start) i++;
    return i;
}

double score_f_measure(const GArray *found, const GArray *truth, double tolerance, double start) {
    guint i = first_from(found, start), j = first_from(truth, start);
    guint total = found->len - i + truth->len - j, pairs = 0;
    while (i < found->len && j < truth->len) {
        double lead = g_array_index(truth, double, j) - g_array_index(found, double, i);
        pairs += fabs(lead) <= tolerance;
        i += lead >= -tolerance;
        j += lead <= tolerance;
    }
    return total ? 2. * pairs / total : 1;
}

static double score_labels(const Song *song, Signal signal) {
    g_autofree char *stem = g_strndup(song_path(song), strlen(song_path(song)) - strlen("flac"));
    g_autofree char *path = g_strconcat(stem, signal == SIGNAL_HIT ? "drums" : "beats", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) return NAN;
    g_autoptr(GArray) truth = g_array_new(false, false, sizeof(double));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    double last = -1;
    for (char **line = lines; *line; line++) {
        char *rest;
        double time = g_ascii_strtod(*line, &rest);
        if (time - last <= TOGETHER || (signal == SIGNAL_BAR && g_ascii_strtod(rest, NULL) != 1))
            continue;
        g_array_append_val(truth, time);
        last = time;
    }
    g_autoptr(GArray) found = score_moments(song, signal);
    return signal == SIGNAL_HIT ? score_f_measure(found, truth, .05, 0)
                                : score_f_measure(found, truth, .07, 5);
}

Scores score_folder(const char *folder, bool as_live) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    Scores sum = {0};
    int clips = 0, with_drums = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(name, ".flac")) continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(Song) song = song_load(path, (SongOptions){.as_live = as_live}, &error);
        if (!song) g_error("%s", error->message);
        Scores clip = {score_labels(song, SIGNAL_BEAT), score_labels(song, SIGNAL_BAR),
                       score_labels(song, SIGNAL_HIT)};
        g_print("  %.2f %.2f %4.2f %s\n", clip.beats, clip.bars, clip.hits, name);
        clips++;
        sum.beats += clip.beats;
        sum.bars += clip.bars;
        with_drums += !isnan(clip.hits);
        sum.hits += isnan(clip.hits) ? 0 : clip.hits;
    }
    return (Scores){sum.beats / clips, sum.bars / clips, sum.hits / with_drums};
}
