#include "window/takes.h"

#include "cli/start.h"
#include "export/screenshot.h"
#include "window/looks.h"
#include "window/messages.h"
#include "window/user.h"

#include <glib/gstdio.h>

static char *claim_path(GError **error) {
    return screenshot_claim_path(G_USER_DIRECTORY_VIDEOS, NULL, ".take", error);
}

static void begin_take(Window *window, const char *path) {
    g_free(window->take_path);
    window->take_path = g_strdup(path);
    window->is_paused = false;
}

void takes_start_recording(Window *window, GError **error) {
    g_autofree char *path = claim_path(error);
    if (!path) return;
    if (player_record(&window->player, path, window_frame_size(window), error))
        begin_take(window, path);
    else
        g_unlink(path);
}

void takes_stop_recording(Window *window, GError **error) {
    if (window->player.recorder && player_stop_recording(&window->player, error))
        window_say_saved(window, "the take", window->take_path);
}

void takes_play(Window *window, const char *path, GError **error) {
    takes_stop_recording(window, error);
    g_auto(Start) start = {0};
    if (*error ||
        !start_resolve(&start, &(Options){.replay = path}, window_settings(window), error))
        return;
    Player *player = &window->player;
    start.opening.settings.has[SETTING_particles] |= engine_status(player->engine).count_is_set;
    history_keep_all(&window->history, player->engine);
    if (!player_begin(player, window_engine_params(window), &start, error)) return;
    window->take_step = window->history.past.length;
    looks_watch(window, NULL);
    if (player_is_replaying(player)) begin_take(window, path);
}

void takes_save_piece(Window *window, GError **error) {
    g_autofree char *path = claim_path(error);
    if (!path) return;
    if (player_save(&window->player, path, error))
        window_say_saved(window, "the piece", path);
    else
        g_unlink(path);
}

static void play_board(Window *window, BoardKind kind, GError **error) {
    g_autofree char *path = claim_path(error);
    if (!path) return;
    if (!storyboard_save(&window->boards[kind], player_piece(&window->player), path, error)) {
        g_unlink(path);
        return;
    }
    window_say_saved(window, kind == BOARD_SHOW ? "the show" : "the shot", path);
    takes_play(window, path, error);
}

static void keep_moment(Window *window, Storyboard *board) {
    Engine *engine = window->player.engine;
    g_autoptr(GArray) shapes = g_array_new(false, false, sizeof(Event));
    int turn = engine_list(engine, shapes);
    bool has_shape = engine_status(engine).shown && shapes->len;
    if (!storyboard_keep(board, engine_settings(engine),
                         has_shape ? &g_array_index(shapes, Event, turn) : NULL))
        window_say(window, "It holds %d moments at most", MOST_MOMENTS);
}

static void show_moment(Window *window, const Storyboard *board, int index) {
    player_drop_take(&window->player);
    storyboard_send_shape(board, index, (EventSink){user_apply, window});
    SettingsPatch look = storyboard_look(board, index);
    user_take_look(window, &look);
}

void takes_obey_board(Window *window, const Command *command, GError **error) {
    Storyboard *board = &window->boards[command->board];
    switch (command->kind) {
    case COMMAND_KEEP_MOMENT: keep_moment(window, board); break;
    case COMMAND_SHOW_MOMENT: show_moment(window, board, command->index); break;
    case COMMAND_REMOVE_MOMENT: storyboard_remove(board, command->index); break;
    case COMMAND_TIME_MOMENT: board->each[command->index].seconds = (float)command->amount; break;
    default: play_board(window, (BoardKind)command->board, error);
    }
}
