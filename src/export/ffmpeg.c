#include "export/ffmpeg.h"

#include "base/os.h"

#include <gio/gio.h>

enum { PIPE_BYTES = 1 << 20, MOST_COMPLAINT_BYTES = 4096 };

struct Ffmpeg {
    const char *name;
    GSubprocess *process;
    GOutputStream *input;
    GThread *listener; // NULL once the process has been waited for
    bool has_refused;
};

// Reads to the end, so that ffmpeg never blocks on it, and returns the start.
static void *listen_to(void *stream) {
    GString *text = g_string_new(NULL);
    char block[1024];
    for (gssize count; (count = g_input_stream_read(stream, block, sizeof block, NULL, NULL)) > 0;)
        if (text->len < MOST_COMPLAINT_BYTES) g_string_append_len(text, block, count);
    return g_string_free(text, false);
}

Ffmpeg *ffmpeg_start(const char *const *arguments, const char *name, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    // Without -xerror, a failure to write the file's end still exits with 0.
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y",
                            NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE |
                                  G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    os_tie_children(launcher, SIGKILL);
    g_autoptr(GError) cause = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char **)command, &cause);
    if (!process) {
        bool is_missing = g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
        g_set_error(
            error, CURLFIELD_ERROR, ERROR_FAILED,
            "cannot write %s: %s; install ffmpeg, or write numbered pictures such as frame%%04d.png",
            name, is_missing ? "the ffmpeg program was not found" : cause->message);
        return NULL;
    }
    GOutputStream *input = g_subprocess_get_stdin_pipe(process);
    os_widen_pipe(input, PIPE_BYTES);
    Ffmpeg *ffmpeg = g_new(Ffmpeg, 1);
    *ffmpeg = (Ffmpeg){
        .name = name,
        .process = process,
        .input = g_buffered_output_stream_new_sized(input, PIPE_BYTES / 4),
        .listener = g_thread_new("ffmpeg", listen_to, g_subprocess_get_stderr_pipe(process)),
    };
    return ffmpeg;
}

bool ffmpeg_send(Ffmpeg *ffmpeg, const PixelRows *band) {
    for (int y = 0; y < band->size.height && !ffmpeg->has_refused; y++)
        ffmpeg->has_refused = !g_output_stream_write_all(
            ffmpeg->input, pixel_row(band, y), (size_t)band->size.width * 4, NULL, NULL, NULL);
    return !ffmpeg->has_refused;
}

// What ffmpeg wrote on standard error.
static char *reap(Ffmpeg *ffmpeg) {
    ffmpeg->has_refused |= !g_output_stream_close(ffmpeg->input, NULL, NULL);
    g_subprocess_wait(ffmpeg->process, NULL, NULL);
    return g_thread_join(g_steal_pointer(&ffmpeg->listener));
}

bool ffmpeg_wait(Ffmpeg *ffmpeg, GError **error) {
    g_autofree char *complaint = g_strstrip(reap(ffmpeg));
    if (g_subprocess_get_successful(ffmpeg->process) && !ffmpeg->has_refused) return true;
    if (strstr(complaint, "No space left"))
        return error_fail(error, "cannot write %s: " DISK_IS_FULL, ffmpeg->name);
    if (g_subprocess_get_if_signaled(ffmpeg->process))
        return error_fail(
            error,
            "cannot write %s: ffmpeg was ended by a signal (%s); if memory ran out, use a smaller size",
            ffmpeg->name, g_strsignal(g_subprocess_get_term_sig(ffmpeg->process)));
    complaint[strcspn(complaint, "\r\n")] = '\0';
    return error_fail(error, "cannot write %s: ffmpeg stopped with status %d%s%s", ffmpeg->name,
                      g_subprocess_get_exit_status(ffmpeg->process),
                      *complaint ? ": " : " before the video's end", complaint);
}

void ffmpeg_kill(Ffmpeg *ffmpeg) {
    // Its whole group, in case the program is a script around the real one.
    g_autofree char *identifier = g_strdup(g_subprocess_get_identifier(ffmpeg->process));
    if (identifier) kill(-(pid_t)g_ascii_strtoll(identifier, NULL, 10), SIGKILL);
}

void ffmpeg_destroy(Ffmpeg *ffmpeg) {
    if (!ffmpeg) return;
    if (ffmpeg->listener) {
        ffmpeg_kill(ffmpeg);
        g_free(reap(ffmpeg));
    }
    g_object_unref(ffmpeg->input);
    g_object_unref(ffmpeg->process);
    g_free(ffmpeg);
}
