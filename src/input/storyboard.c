#include "input/storyboard.h"

#include "input/look.h"
#include "input/take_recorder.h"

#include <math.h>

static const float USUAL_SECONDS[] = {[BOARD_SHOT] = 4, [BOARD_SHOW] = 30};

bool storyboard_keep(Storyboard *board, const Settings *settings, const Event *shape) {
    if (board->count == MOST_MOMENTS) return false;
    Event copy = shape ? (Event){.kind = shape->kind, .text = g_strdup(shape->text)} : (Event){0};
    board->each[board->count++] = (struct Moment){*settings, copy, USUAL_SECONDS[board->kind]};
    return true;
}

void storyboard_clear(Storyboard *board) {
    while (board->count) storyboard_remove(board, board->count - 1);
}

void storyboard_remove(Storyboard *board, int index) {
    g_free((char *)board->each[index].shape.text);
    board->count--;
    memmove(&board->each[index], &board->each[index + 1],
            (size_t)(board->count - index) * sizeof board->each[0]);
}

SettingsPatch storyboard_look(const Storyboard *board, int index) {
    return patch_of_all(&board->each[index].settings, SETTING_MACHINE);
}

static Events shapes_of(const struct Moment *moment) {
    return (Events){&moment->shape, moment->shape.text != NULL};
}

void storyboard_send_shape(const Storyboard *board, int index, EventSink sink) {
    if (board->kind == BOARD_SHOW) event_send_list(sink, shapes_of(&board->each[index]), 0);
}

static bool record_moves(const Storyboard *board, Settings present, TakeRecorder *recorder,
                         GError **error) {
    bool is_show = board->kind == BOARD_SHOW;
    EventSink sink = take_recorder_sink(recorder);
    for (int i = !is_show; i < board->count; i++) {
        float seconds = board->each[i].seconds;
        SettingsPatch look = storyboard_look(board, i);
        LookPlan plan;
        look_plan(&plan, &present, &look, is_show ? fminf(present.transition, seconds) : seconds,
                  false);
        if (i > 0) storyboard_send_shape(board, i, sink);
        for (int j = 0; j < plan.count; j++) event_send(sink, &plan.events[j]);
        settings_patch(&present, &look);
        // Lines are written for the end of the frame that they came in.
        if (!take_recorder_advance(recorder, 0, error)) return false;
        if (is_show && i == board->count - 1) take_recorder_mark_loop(recorder);
        if (!take_recorder_advance(recorder, seconds, error)) return false;
    }
    return true;
}

bool storyboard_save(const Storyboard *board, Opening opening, const char *path, GError **error) {
    SettingsPatch first = storyboard_look(board, 0);
    settings_patch(&opening.settings.values, &first);
    if (board->kind == BOARD_SHOW) opening.shapes = shapes_of(&board->each[0]);
    TakeRecorder *recorder = take_recorder_open(path, &opening, NULL, error);
    if (!recorder) return false;
    bool is_written = record_moves(board, opening.settings.values, recorder, error);
    return take_recorder_close(recorder, is_written ? error : NULL) && is_written;
}
