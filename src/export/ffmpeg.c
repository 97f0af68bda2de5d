#include "export/ffmpeg.h"

#include "platform/child.h"

enum { BATCH_BYTES = 1 << 18 }; // a write for each row would cost more than the copy

struct Ffmpeg {
    const char *name;
    Child *child;
    GByteArray *batch; // of rows, not yet sent
    bool has_refused;
};

Ffmpeg *ffmpeg_start(const char *const *arguments, const char *name, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    // Without -xerror, a failure to write the file's end still exits with 0.
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y",
                            NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    g_autoptr(GError) cause = NULL;
    Child *child =
        child_start_with((const char **)command, (ChildOptions){.input = CHILD_INPUT_PIPE}, &cause);
    if (!child) {
        (void)error_fail(
            error,
            "cannot write %s: %s; install ffmpeg, or write numbered pictures such as frame%%04d.png",
            name, cause->message);
        return NULL;
    }
    Ffmpeg *ffmpeg = g_new(Ffmpeg, 1);
    *ffmpeg = (Ffmpeg){.name = name, .child = child, .batch = g_byte_array_new()};
    return ffmpeg;
}

bool ffmpeg_send(Ffmpeg *ffmpeg, const PixelRows *band) {
    GByteArray *batch = ffmpeg->batch;
    for (int y = 0; y < band->size.height && !ffmpeg->has_refused; y++) {
        g_byte_array_append(batch, pixel_row(band, y), (guint)band->size.width * 4);
        if (batch->len < BATCH_BYTES && y < band->size.height - 1) continue;
        ffmpeg->has_refused = !child_write(ffmpeg->child, batch->data, batch->len);
        g_byte_array_set_size(batch, 0);
    }
    return !ffmpeg->has_refused;
}

bool ffmpeg_wait(Ffmpeg *ffmpeg, GError **error) {
    g_autoptr(GError) ending = NULL;
    if (child_wait(ffmpeg->child, &ending) && !ffmpeg->has_refused) return true;
    const char *complaint = child_errors(ffmpeg->child);
    if (strstr(complaint, "No space left"))
        return error_fail(error, "cannot write %s: " DISK_IS_FULL, ffmpeg->name);
    if (g_error_matches(ending, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED))
        return error_fail(error,
                          "cannot write %s: ffmpeg %s; if memory ran out, use a smaller size",
                          ffmpeg->name, ending->message);
    return error_fail(error, "cannot write %s: ffmpeg %s%s%.*s", ffmpeg->name,
                      ending ? ending->message : "stopped",
                      *complaint ? ": " : " before the video's end",
                      (int)strcspn(complaint, "\r\n"), complaint);
}

void ffmpeg_kill(Ffmpeg *ffmpeg) {
    child_stop(ffmpeg->child);
}

void ffmpeg_destroy(Ffmpeg *ffmpeg) {
    if (!ffmpeg) return;
    child_destroy(ffmpeg->child);
    g_byte_array_unref(ffmpeg->batch);
    g_free(ffmpeg);
}
