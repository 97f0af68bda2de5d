#include "export/h264.h"

#include "platform/child.h"

typedef struct {
    const char *name, *options;
    const char *standard, *largest;
    double most_blocks, most_blocks_a_second; // of 16x16 pixels, at its highest level
} H264Encoder;

static const H264Encoder encoders[] = {
    // Fine particles on a dark ground are what an encoder drops first. These settings favour them.
    {"libx264", "-c:v libx264 -preset fast -crf 18 -aq-mode 3 -deblock -2:-2", "H.264", "8192x4352",
     139264, 16711680},
    // What Fedora's and other builds without GPL code have. A fixed quantiser stands in for CRF.
    {"libopenh264", "-c:v libopenh264 -profile:v high -coder cabac -b:v 240M -qmin 24 -qmax 24",
     "this ffmpeg's H.264", "4096x2304", 36864, 2073600},
};

// `otherwise` stands for an ffmpeg that does not answer.
static const H264Encoder *find_encoder(const H264Encoder *otherwise) {
    g_autoptr(Child) ffmpeg =
        child_start_with((const char *[]){"ffmpeg", "-loglevel", "error", "-encoders", NULL},
                         (ChildOptions){0}, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (char *line; ffmpeg && (line = child_await_line(ffmpeg)); g_free(line))
        g_string_append(list, line);
    g_auto(GStrv) words = g_strsplit(list->str, " ", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(encoders); i++)
        if (g_strv_contains((const char **)words, encoders[i].name)) return &encoders[i];
    return g_str_has_prefix(list->str, "Encoders") ? NULL : otherwise;
}

const char *h264_encoder_name(void) {
    const H264Encoder *encoder = find_encoder(NULL);
    return encoder ? encoder->name : "none";
}

static bool check(const H264Encoder *encoder, const EncoderParams *params, GError **error) {
    if (!encoder)
        return error_fail(
            error,
            "cannot write %s: this ffmpeg has neither libx264 nor libopenh264; install one that has, or write a .webm or .mov",
            params->path);
    int columns = (params->size.width + 15) / 16, rows = (params->size.height + 15) / 16;
    double blocks = (double)columns * rows, longest = MAX(columns, rows);
    if (blocks > encoder->most_blocks || longest * longest > 8 * encoder->most_blocks)
        return error_fail(
            error,
            "cannot write %s: %s holds frames of up to about %s; use a smaller --size, or write a .mov or .webm",
            params->path, encoder->standard, encoder->largest);
    if (blocks * params->fps > encoder->most_blocks_a_second)
        return error_fail(
            error,
            "cannot write %s: at this size %s holds up to %d frames a second; use a lower --fps, or write a .mov or .webm",
            params->path, encoder->standard, (int)(encoder->most_blocks_a_second / blocks));
    return true;
}

const char *h264_options(const EncoderParams *params, GError **error) {
    // A missing or broken ffmpeg is told of when it is started for the video.
    const H264Encoder *encoder = find_encoder(encoders);
    return check(encoder, params, error) ? encoder->options : NULL;
}
