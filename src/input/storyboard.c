#include "input/storyboard.h"

#include "input/look.h"
#include "input/take_recorder.h"

#include <math.h>

static const float USUAL_SECONDS = 4;

bool storyboard_keep(Storyboard *board, const Settings *settings) {
    if (board->count == MOST_MOMENTS) return false;
    board->each[board->count++] = (struct Moment){*settings, USUAL_SECONDS};
    return true;
}

void storyboard_remove(Storyboard *board, int index) {
    board->count--;
    memmove(&board->each[index], &board->each[index + 1],
            (size_t)(board->count - index) * sizeof board->each[0]);
}

SettingsPatch storyboard_look(const Storyboard *board, int index) {
    return patch_of_all(&board->each[index].settings, SETTING_MACHINE);
}

static bool record_moves(const Storyboard *board, Settings present, TakeRecorder *recorder,
                         GError **error) {
    for (int i = 1; i < board->count; i++) {
        SettingsPatch look = storyboard_look(board, i);
        LookPlan plan;
        look_plan(&plan, &present, &look, board->each[i].seconds, false);
        for (int j = 0; j < plan.count; j++)
            event_send(take_recorder_sink(recorder), &plan.events[j]);
        settings_patch(&present, &look);
        // Lines are written for the end of the frame that they came in.
        if (!take_recorder_advance(recorder, 0, error) ||
            !take_recorder_advance(recorder, board->each[i].seconds, error))
            return false;
    }
    return true;
}

bool storyboard_save(const Storyboard *board, Opening opening, const char *path, GError **error) {
    SettingsPatch first = storyboard_look(board, 0);
    settings_patch(&opening.settings.values, &first);
    TakeRecorder *recorder = take_recorder_open(path, &opening, NULL, error);
    if (!recorder) return false;
    bool is_written = record_moves(board, opening.settings.values, recorder, error);
    return take_recorder_close(recorder, is_written ? error : NULL) && is_written;
}
