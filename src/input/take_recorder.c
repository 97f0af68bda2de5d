#include "input/take_recorder.h"

#include "base/file_guard.h"
#include "input/take_format.h"
#include "input/take_lines.h"
#include "settings/text_file.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

// With nothing else to write, a line this often tells how long the take ran before a kill.
#define PULSE_SECONDS 0.5

struct TakeRecorder {
    GOutputStream *file;
    char *path, *folder;
    double time, written_time;

    // This frame's lines, without their times: those for its start, the camera's moves, which are
    // spread over it to stay smooth at a higher rate, and those for its end.
    GPtrArray *at_start, *moves, *at_end;
    bool is_ordered; // a line at the end may touch the camera, so later moves must follow it

    struct {
        Event last;
        bool has_moved, had_moved; // in this frame, and in the one before
    } pointers[MOST_POINTERS];
};

static void add_pointer(TakeRecorder *recorder, Event event) {
    Event *last = &recorder->pointers[event.pointer].last;
    bool *has_moved = &recorder->pointers[event.pointer].has_moved;
    if (event.state == POINTER_OFF) event.x = last->x, event.y = last->y;
    if (event.state == last->state && event.x == last->x && event.y == last->y) return;
    // Replay moves evenly from line to line, so a rest needs a line where it ends.
    if (last->state != POINTER_OFF && !*has_moved && !recorder->pointers[event.pointer].had_moved)
        take_lines_add(recorder->at_start, last, NULL);
    take_lines_add(recorder->at_end, &event, NULL);
    *last = event;
    *has_moved = true;
}

static void receive(void *context, const Event *event) {
    TakeRecorder *recorder = context;
    if (event->kind == EVENT_POINTER) {
        add_pointer(recorder, *event);
        return;
    }
    recorder->is_ordered |= event->kind != EVENT_ORBIT && event->kind != EVENT_ZOOM;
    take_lines_add(recorder->is_ordered ? recorder->at_end : recorder->moves, event,
                   recorder->folder);
}

EventSink take_recorder_sink(TakeRecorder *recorder) {
    return (EventSink){receive, recorder};
}

void take_recorder_mark_loop(TakeRecorder *recorder) {
    g_ptr_array_add(recorder->at_end, g_strdup("loop"));
}

static void append_seconds(GString *text, double seconds, char after) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text,
                    seconds > 0 ? g_ascii_formatd(digits, sizeof digits, "%.6f", seconds) : "0");
    g_string_append_c(text, after);
}

// Empties `lines`. Given a `length`, each gets an equal part of it.
static void append_lines(GString *text, GPtrArray *lines, double time, double length) {
    for (guint i = 0; i < lines->len; i++) {
        append_seconds(text, time + length * i / lines->len, ' ');
        g_string_append_printf(text, "%s%c", (const char *)lines->pdata[i],
                               length > 0 ? ' ' : '\n');
        if (length > 0) append_seconds(text, length / lines->len, '\n');
    }
    g_ptr_array_set_size(lines, 0);
}

static bool write_frame(TakeRecorder *recorder, double start, double end, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_late = recorder->at_end->len;
    // A pause's lines share one time, which must not join its changes of settings.
    if (is_late && end == recorder->written_time &&
        g_str_has_prefix(recorder->at_end->pdata[0], "set "))
        g_ptr_array_add(recorder->at_start, g_strdup("wait"));
    append_lines(text, recorder->at_start, start, 0);
    append_lines(text, recorder->moves, start, end - start);
    append_lines(text, recorder->at_end, end, 0);
    if (!text->len) return true;
    recorder->written_time = is_late ? end : start;
    g_autoptr(GError) cause = NULL;
    return g_output_stream_write_all(recorder->file, text->str, text->len, NULL, NULL, &cause) ||
           error_fail(error, "cannot write %s: %s", recorder->path, cause->message);
}

bool take_recorder_advance(TakeRecorder *recorder, double seconds, GError **error) {
    recorder->is_ordered = false;
    for (int i = 0; i < MOST_POINTERS; i++) {
        recorder->pointers[i].had_moved = recorder->pointers[i].has_moved;
        recorder->pointers[i].has_moved = false;
    }
    // Time 0 itself is kept for how the take starts.
    double start =
        seconds > 0 ? MAX(recorder->time, TAKE_SAME_TIME) : recorder->time + TAKE_PAUSE_DELAY;
    start = MAX(start, recorder->written_time);
    recorder->time += seconds;
    if (!recorder->at_end->len && recorder->time >= recorder->written_time + PULSE_SECONDS)
        g_ptr_array_add(recorder->at_end, g_strdup("wait"));
    return write_frame(recorder, start, MAX(recorder->time, start), error);
}

static void recorder_free(TakeRecorder *recorder) {
    g_clear_object(&recorder->file);
    g_ptr_array_unref(recorder->at_start);
    g_ptr_array_unref(recorder->moves);
    g_ptr_array_unref(recorder->at_end);
    g_free(recorder->path);
    g_free(recorder->folder);
    g_free(recorder);
}

bool take_recorder_check(const char *path, GError **error) {
    return file_guard_allows(path, TAKE_WRITER, error) &&
           (text_file_may_replace(path, TAKE_MOST_MEGABYTES, take_is_recognised) ||
            error_usage(error,
                        TAKE_WRITER ": %s is there already, and is not a take; choose another name",
                        path));
}

// "dance.take" becomes "dance-1.take", or has the first number that is free.
static bool keep_earlier(const char *path, char **earlier, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size == 0) return true;
    size_t stem = strlen(path) - (g_str_has_suffix(path, ".take") ? strlen(".take") : 0);
    g_autoptr(GFile) from = g_file_new_for_path(path);
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%.*s-%d%s", (int)stem, path, number, path + stem);
        g_autoptr(GFile) to = g_file_new_for_path(name);
        g_autoptr(GError) cause = NULL;
        if (!file_guard_allows(name, NULL, NULL)) continue;
        if (g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, &cause)) {
            if (earlier) *earlier = g_steal_pointer(&name);
            return true;
        }
        if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
            return error_fail(error, "cannot keep the earlier %s: %s", path, cause->message);
    }
}

static GString *describe(const TakeRecorder *recorder, const Opening *opening) {
    GPtrArray *lines = recorder->at_end;
    g_ptr_array_add(lines, g_strdup_printf("version %d", stored_version(STORED_TAKE)));
    take_lines_add(lines, &(Event){.kind = EVENT_SET, .patch = &opening->settings},
                   recorder->folder);
    for (int i = 0; i < opening->shapes.count; i++)
        take_lines_add(lines, &opening->shapes.each[i], recorder->folder);
    for (int i = 0; i < opening->conditions.count; i++)
        take_lines_add(lines, &opening->conditions.each[i], recorder->folder);
    GString *text = g_string_new(TAKE_BANNER "\n");
    append_lines(text, lines, 0, 0);
    return text;
}

static bool write_opening(TakeRecorder *recorder, const Opening *opening, char **earlier,
                          GError **error) {
    const char *path = recorder->path;
    AtomicFiles files = {.writer = TAKE_WRITER};
    g_autoptr(GString) text = describe(recorder, opening);
    if (!take_recorder_check(path, error) || !atomic_file_check(&files, path, error) ||
        !keep_earlier(path, earlier, error) || !text_file_save(&files, path, text->str, error))
        return false;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    recorder->file = G_OUTPUT_STREAM(g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error));
    return recorder->file;
}

TakeRecorder *take_recorder_open(const char *path, const Opening *opening, char **earlier,
                                 GError **error) {
    TakeRecorder *recorder = g_new(TakeRecorder, 1);
    *recorder = (TakeRecorder){
        .path = g_strdup(path),
        .folder = text_file_folder(path),
        .at_start = g_ptr_array_new_with_free_func(g_free),
        .moves = g_ptr_array_new_with_free_func(g_free),
        .at_end = g_ptr_array_new_with_free_func(g_free),
    };
    if (write_opening(recorder, opening, earlier, error)) return recorder;
    recorder_free(recorder);
    return NULL;
}

bool take_recorder_close(TakeRecorder *recorder, GError **error) {
    if (!recorder) return true;
    // What came after the last frame was never seen.
    g_ptr_array_set_size(recorder->at_start, 0);
    g_ptr_array_set_size(recorder->moves, 0);
    g_ptr_array_set_size(recorder->at_end, 0);
    if (recorder->time > recorder->written_time)
        g_ptr_array_add(recorder->at_end, g_strdup("wait"));
    bool is_written = write_frame(recorder, recorder->time, recorder->time, error);
    recorder_free(recorder);
    return is_written;
}
