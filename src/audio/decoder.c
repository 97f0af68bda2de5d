#include "audio/decoder.h"

#include "base/paths.h"

static const char *const ENDINGS[] = {".mp3", ".wav", ".flac", ".ogg", ".oga", ".opus", ".m4a",
                                      ".aac", ".aif", ".aiff", ".wma", ".mka", ".caf",  ".wv"};

bool decoder_is_sound_name(const char *path) {
    return path_has_ending(path, ENDINGS, G_N_ELEMENTS(ENDINGS));
}

void decoder_add_input(GStrvBuilder *arguments, const char *path, double start) {
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    if (start > 0)
        g_strv_builder_add_many(arguments, "-ss",
                                g_ascii_formatd(seconds, sizeof seconds, "%.6f", start), NULL);
    g_autofree char *address = g_strconcat("file:", path, NULL);
    g_strv_builder_add_many(arguments, "-protocol_whitelist", "file", "-i", address, NULL);
}

Child *decoder_start(const char *path, DecoderParams params, GError **error) {
    bool is_stream = g_str_equal(path, SOUND_STREAM);
    if (!is_stream && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        (void)error_fail(error, "cannot read %s: %s", path,
                         g_file_test(path, G_FILE_TEST_EXISTS) ? "it is not a file"
                                                               : "there is no such file");
        return NULL;
    }
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "ffmpeg", "-nostdin", "-v", "error", NULL);
    if (is_stream) // a live stream cannot wait while ffmpeg studies it
        g_strv_builder_add_many(arguments, "-probesize", "32", "-analyzeduration", "1",
                                "-protocol_whitelist", "pipe", "-i", "pipe:0", NULL);
    else
        decoder_add_input(arguments, path, params.start);
    g_autofree char *rate = g_strdup_printf("%d", params.rate);
    g_autofree char *channels = g_strdup_printf("%d", params.channels);
    g_strv_builder_add_many(arguments, "-map", "0:a:0", "-af", SOUND_TIMING, "-ar", rate, "-ac",
                            channels, "-flush_packets", is_stream ? "1" : "0", "-f", "f32le",
                            "pipe:1", NULL);

    g_auto(GStrv) command = g_strv_builder_end(arguments);
    g_autoptr(GError) cause = NULL;
    ChildOptions options = {.input = is_stream ? CHILD_INPUT_OURS : CHILD_INPUT_NONE};
    Child *decoder = child_start_with((const char *const *)command, options, &cause);
    if (!decoder)
        (void)error_fail(error, "cannot read %s: %s; install ffmpeg", path, cause->message);
    return decoder;
}

char *decoder_complaint(Child *decoder, const char *path) {
    const char *name = g_str_equal(path, SOUND_STREAM) ? "standard input" : path;
    bool ended_well = child_wait(decoder, NULL);
    const char *errors = child_errors(decoder), *last_line = strrchr(errors, '\n');
    if (ended_well && !*errors) return NULL;
    if (strstr(errors, "matches no streams")) return g_strdup_printf("%s has no sound", name);
    const char *cause = last_line ? last_line + 1 : errors, *after_name = g_strrstr(cause, ": ");
    return g_strdup_printf("%s is damaged%s (%s)", name, ended_well ? "" : ", or is not sound",
                           after_name ? after_name + 2 : cause);
}
