#include "input/take_recorder.h"

#include "input/take_format.h"
#include "settings/number.h"
#include "settings/text_file.h"

#include <errno.h>
#include <stdio.h>

// With nothing else to write, a line this often tells how long the take ran before a kill.
#define PULSE_SECONDS 0.5

struct TakeRecorder {
    FILE *file;
    char *path, *folder;
    Settings settings;
    double time, written_time;

    // This frame's lines, without their times: those for its start, and those for its end.
    GPtrArray *at_start, *at_end;
    Event orbit, zoom;            // sums
    bool has_setting;             // among `at_end`
    bool is_stale[SETTING_COUNT]; // the camera has moved it from the value in `settings`

    struct {
        Event last;
        bool has_moved, had_moved; // in this frame, and in the one before
    } pointers[MOST_POINTERS];
};

static char *format_seconds(double seconds) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.6f", seconds));
}

static char *format_clamped(float value, double least, double most) {
    return number_format_float(CLAMP(value, (float)least, (float)most));
}

static char *format_pointer(const Event *event) {
    g_autofree char *x = format_clamped(event->x, TAKE_LEAST_POSITION, TAKE_MOST_POSITION);
    g_autofree char *y = format_clamped(event->y, TAKE_LEAST_POSITION, TAKE_MOST_POSITION);
    char number[] = {event->pointer ? ' ' : '\0', (char)('0' + event->pointer), '\0'};
    return g_strdup_printf("pointer %s %s %s%s", x, y, take_state_words[event->state], number);
}

static char *format_setting(const TakeRecorder *recorder, SettingId id) {
    g_autofree char *value = text_file_format_setting(&recorder->settings, id, recorder->folder);
    return g_strchomp(g_strdup_printf("set %s %s", setting_table[id].name, value));
}

static char *format_shape(const TakeRecorder *recorder, const Event *event) {
    g_autofree char *text = event->kind == EVENT_FILE
                                ? text_file_shorten_path(event->text, recorder->folder)
                                : g_strdup(event->text);
    g_autofree char *quoted = text_file_quote(text);
    return g_strdup_printf("%s %s", take_event_words[event->kind], quoted);
}

static void add_pointer(TakeRecorder *recorder, Event event) {
    Event *last = &recorder->pointers[event.pointer].last;
    bool *has_moved = &recorder->pointers[event.pointer].has_moved;
    if (event.state == POINTER_OFF) event.x = last->x, event.y = last->y;
    if (event.state == last->state && event.x == last->x && event.y == last->y) return;
    // Replay moves evenly from line to line, so a rest needs a line where it ends.
    if (last->state != POINTER_OFF && !*has_moved && !recorder->pointers[event.pointer].had_moved)
        g_ptr_array_add(recorder->at_start, format_pointer(last));
    g_ptr_array_add(recorder->at_end, format_pointer(&event));
    *last = event;
    *has_moved = true;
}

// Writes the sums so far as moves that take `seconds`.
static void move_camera(TakeRecorder *recorder, GPtrArray *lines, double seconds) {
    g_autofree char *span = format_seconds(seconds);
    if (recorder->orbit.x != 0 || recorder->orbit.y != 0) {
        g_autofree char *x = format_clamped(recorder->orbit.x, -TAKE_MOST_TURN, TAKE_MOST_TURN);
        g_autofree char *y = format_clamped(recorder->orbit.y, -TAKE_MOST_TURN, TAKE_MOST_TURN);
        g_ptr_array_add(lines, g_strjoin(" ", "orbit", x, y, span, NULL));
    }
    if (recorder->zoom.x != 0) {
        g_autofree char *x = format_clamped(recorder->zoom.x, -TAKE_MOST_ZOOM, TAKE_MOST_ZOOM);
        g_ptr_array_add(lines, g_strjoin(" ", "zoom", x, span, NULL));
    }
    recorder->orbit = recorder->zoom = (Event){0};
}

// A move is spread over its frame, to stay smooth at a higher rate. But one that follows a setting
// of the camera must not come before it.
static void add_camera(TakeRecorder *recorder, const Event *event) {
    Event *sum = event->kind == EVENT_ORBIT ? &recorder->orbit : &recorder->zoom;
    sum->x += event->x;
    sum->y += event->y;
    bool *is_stale = recorder->is_stale;
    is_stale[SETTING_yaw] = is_stale[SETTING_pitch] = is_stale[SETTING_zoom] = true;
    if (recorder->has_setting) move_camera(recorder, recorder->at_end, 0);
}

static void add_setting(TakeRecorder *recorder, SettingId id) {
    if (recorder->is_stale[id]) move_camera(recorder, recorder->at_end, 0);
    recorder->is_stale[id] = false;
    recorder->has_setting = true;
    g_ptr_array_add(recorder->at_end, format_setting(recorder, id));
}

void take_recorder_add(TakeRecorder *recorder, const Event *event) {
    char *line = NULL;
    switch (event->kind) {
    case EVENT_POINTER: add_pointer(recorder, *event); break;
    case EVENT_ORBIT:
    case EVENT_ZOOM: add_camera(recorder, event); break;
    case EVENT_SET:
        if (settings_parse(&recorder->settings, event->setting, event->text, NULL))
            add_setting(recorder, event->setting);
        break;
    case EVENT_FILE:
    case EVENT_TEXT: line = *event->text ? format_shape(recorder, event) : NULL; break;
    case EVENT_FADE: {
        g_autofree char *seconds = format_clamped(event->x, 0, TAKE_MOST_SECONDS);
        line = g_strconcat("fade ", seconds, NULL);
        break;
    }
    default: line = g_strdup(take_event_words[event->kind]);
    }
    if (line) g_ptr_array_add(recorder->at_end, line);
}

void take_recorder_configure(TakeRecorder *recorder, const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (settings_agree(&recorder->settings, settings, id) && !recorder->is_stale[id]) continue;
        settings_copy(&recorder->settings, settings, id);
        add_setting(recorder, id);
    }
}

static void move_lines(GString *text, const char *time, GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s %s\n", time, (const char *)lines->pdata[i]);
    g_ptr_array_set_size(lines, 0);
}

bool take_recorder_advance(TakeRecorder *recorder, double seconds, GError **error) {
    move_camera(recorder, recorder->at_start, seconds);
    recorder->has_setting = false;
    // Time 0 itself is kept for how the take starts.
    g_autofree char *start = format_seconds(MAX(recorder->time, TAKE_SAME_TIME));
    recorder->time += seconds;
    g_autofree char *end = format_seconds(MAX(recorder->time, TAKE_SAME_TIME));
    if (!recorder->at_end->len && recorder->time >= recorder->written_time + PULSE_SECONDS)
        g_ptr_array_add(recorder->at_end, g_strdup("wait"));
    if (recorder->at_end->len) recorder->written_time = recorder->time;
    for (int i = 0; i < MOST_POINTERS; i++) {
        recorder->pointers[i].had_moved = recorder->pointers[i].has_moved;
        recorder->pointers[i].has_moved = false;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    move_lines(text, start, recorder->at_start);
    move_lines(text, end, recorder->at_end);
    if (fputs(text->str, recorder->file) >= 0 && fflush(recorder->file) == 0) return true;
    return error_fail(error, "cannot write %s: %s", recorder->path, g_strerror(errno));
}

static void recorder_free(TakeRecorder *recorder) {
    if (recorder->file) fclose(recorder->file);
    g_ptr_array_unref(recorder->at_start);
    g_ptr_array_unref(recorder->at_end);
    g_free(recorder->path);
    g_free(recorder->folder);
    g_free(recorder);
}

static bool write_start(TakeRecorder *recorder, const Event *shapes, int shape_count,
                        GError **error) {
    g_ptr_array_add(recorder->at_end, g_strdup_printf("version %d", TEXT_FILE_VERSION));
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        g_ptr_array_add(recorder->at_end, format_setting(recorder, id));
    for (int i = 0; i < shape_count; i++) take_recorder_add(recorder, &shapes[i]);
    g_autoptr(GString) text = g_string_new(TAKE_BANNER "\n");
    move_lines(text, "0", recorder->at_end);
    if (!text_file_save(recorder->path, text->str, error)) return false;
    recorder->file = fopen(recorder->path, "ae");
    return recorder->file ||
           error_fail(error, "cannot write %s: %s", recorder->path, g_strerror(errno));
}

TakeRecorder *take_recorder_open(const char *path, const Settings *settings, const Event *shapes,
                                 int shape_count, GError **error) {
    TakeRecorder *recorder = g_new(TakeRecorder, 1);
    *recorder = (TakeRecorder){
        .path = g_strdup(path),
        .folder = text_file_folder(path),
        .settings = *settings,
        .at_start = g_ptr_array_new_with_free_func(g_free),
        .at_end = g_ptr_array_new_with_free_func(g_free),
    };
    if (write_start(recorder, shapes, shape_count, error)) return recorder;
    recorder_free(recorder);
    return NULL;
}

bool take_recorder_close(TakeRecorder *recorder, GError **error) {
    if (!recorder) return true;
    if (recorder->time > recorder->written_time)
        g_ptr_array_add(recorder->at_end, g_strdup("wait"));
    bool is_written = take_recorder_advance(recorder, 0, error);
    recorder_free(recorder);
    return is_written;
}
