#include "export/soundtrack.h"

#include "audio/decoder.h"

#include <math.h>

enum { RATE = 48000, MOST_PIECES = 100 }; // more would overflow Windows' command line

static const char *const *codec_of(OutputFormat format) {
    static const char *const aac[] = {"-c:a", "aac", "-b:a", "256k", NULL};
    static const char *const opus[] = {"-c:a", "libopus", "-b:a", "192k", NULL};
    static const char *const pcm[] = {"-c:a", "pcm_s24le", NULL};
    return format == FORMAT_MP4    ? aac
           : format == FORMAT_WEBM ? opus
           : format == FORMAT_MOV  ? pcm
                                   : NULL;
}

static gint64 samples_in(double seconds) {
    return llround(seconds * RATE);
}

// Each piece is made exactly as long as its place, so that the last is as well in step as the
// first.
static void add_piece(GString *graph, int piece, int input, gint64 samples) {
    if (input)
        g_string_append_printf(graph, "[%d:a:0]" SOUND_TIMING ",", input);
    else
        g_string_append(graph, "anullsrc,");
    g_string_append_printf(
        graph,
        "aformat=sample_rates=%d:channel_layouts=stereo,apad,atrim=end_sample=%" G_GINT64_FORMAT
        "[p%d];",
        RATE, samples, piece);
}

bool soundtrack_add(const Soundtrack *track, OutputFormat format, GStrvBuilder *arguments,
                    GError **error) {
    if (!codec_of(format)) return true;
    g_autoptr(GString) graph = g_string_new(NULL);
    int pieces = 0, inputs = 0;
    gint64 done = 0;
    for (int i = 0; i <= track->count; i++) {
        gint64 end = samples_in(i < track->count ? fmin(track->cues[i].time, track->seconds)
                                                 : track->seconds);
        if (end <= done) continue;
        const SoundCue *cue = i && *track->cues[i - 1].path ? &track->cues[i - 1] : NULL;
        if (cue) decoder_add_input(arguments, cue->path, cue->position);
        add_piece(graph, pieces++, cue ? ++inputs : 0, end - done);
        done = end;
    }
    if (!inputs) return true;
    if (pieces > MOST_PIECES)
        return error_fail(
            error,
            "the take changes or moves its song %d times, and a video can hold %d; give it one song with --audio",
            pieces, MOST_PIECES);
    for (int i = 0; i < pieces; i++) g_string_append_printf(graph, "[p%d]", i);
    g_string_append_printf(graph, "concat=n=%d:v=0:a=1[sound]", pieces);
    // The song's tags and chapters would describe another work, at other times.
    g_strv_builder_add_many(arguments, "-filter_complex", graph->str, "-map", "0:v", "-map",
                            "[sound]", "-map_metadata", "-1", "-map_chapters", "-1", NULL);
    g_strv_builder_addv(arguments, (const char **)codec_of(format));
    return true;
}
