#include "offline/player.h"

static bool has_autopilot(const Player *player) {
    return engine_settings(player->engine)->autopilot == ALWAYS;
}

bool player_open(Player *player, Engine *engine, const Start *start, const Options *options,
                 GError **error) {
    *player = (Player){.engine = engine, .take = start->take};
    if (options->hands && !(player->hands = hands_start(options->hands, HANDS_IN_STEP, error)))
        return false;
    if (!options->record) return true;
    Settings recorded = start->settings;
    recorded.autopilot = NEVER; // the take holds what it does
    player->recorder =
        take_recorder_open(options->record, &recorded, start->shapes, start->shape_count, error);
    return player->recorder;
}

bool player_has_input(const Player *player) {
    return player->hands || has_autopilot(player) ||
           (player->take && take_outline(player->take)->has_events);
}

bool player_has_only_pointers(const Player *player) {
    return !player->hands && !has_autopilot(player) && !player->recorder && player->take &&
           take_outline(player->take)->has_only_pointers;
}

static void receive(void *context, const Event *event) {
    Player *player = context;
    if (player->failure || !engine_apply(player->engine, event, &player->failure)) return;
    if (player->recorder) take_recorder_add(player->recorder, event);
}

// Passes on a problem, if there is one.
static bool is_free_of(GError *problem, GError **error) {
    if (problem) g_propagate_error(error, problem);
    return !problem;
}

static bool run_frame(Player *player, const FrameParams *frame, GError **error) {
    return is_free_of(g_steal_pointer(&player->failure), error) &&
           is_free_of(engine_take_problem(player->engine), error) &&
           engine_frame(player->engine, frame, error) &&
           is_free_of(engine_take_problem(player->engine), error);
}

static void fly(Player *player, double seconds) {
    if (has_autopilot(player))
        autopilot_advance(&player->autopilot, engine_settings(player->engine), seconds,
                          (EventSink){receive, player});
}

bool player_lead_in(Player *player, const FrameParams *frame, GError **error) {
    fly(player, frame->seconds);
    return run_frame(player, frame, error);
}

bool player_frame(Player *player, const FrameParams *frame, GError **error) {
    EventSink sink = {receive, player};
    player->time += frame->seconds;
    if (player->take) take_play(player->take, player->time, sink);
    fly(player, frame->seconds);
    GestureStep step = {.seconds = frame->seconds,
                        .aspect = size_aspect(frame->size),
                        .scene = engine_settings(player->engine)->scene,
                        .sink = sink};
    return (!player->hands || hands_advance(player->hands, &step, error)) &&
           run_frame(player, frame, error) &&
           (!player->recorder || take_recorder_advance(player->recorder, frame->seconds, error));
}

void player_rewind(Player *player, double seconds) {
    player->time = -seconds;
    if (!player->take) return;
    take_rewind(player->take);
    for (int i = 0; i < MOST_POINTERS; i++)
        engine_apply(player->engine, &(Event){.kind = EVENT_POINTER, .pointer = i}, NULL);
}

bool player_close(Player *player, GError **error) {
    hands_stop(g_steal_pointer(&player->hands), (EventSink){0});
    g_clear_error(&player->failure);
    return take_recorder_close(g_steal_pointer(&player->recorder), error);
}
