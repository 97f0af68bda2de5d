#include "engine/player.h"

#include "input/look.h"
#include "scene/scene.h"

#include <math.h>

static const double VISIT = 3; // seconds after a visitor's last move

static void receive(void *context, const Event *event) {
    Player *player = context;
    GError *problem = NULL;
    if (!engine_apply(player->engine, event, &problem))
        g_queue_push_tail(&player->problems, problem);
}

EventSink player_sink(Player *player) {
    return (EventSink){receive, player};
}

static void show_share(Player *player, double share) {
    engine_apply(player->engine, &(Event){.kind = EVENT_SHARE, .x = (float)share}, NULL);
}

// A window plays on without the files that are not there, and its takes do not name them.
static GArray *existing_shapes(Player *player, Events shapes, bool is_live) {
    GArray *kept = g_array_new(false, false, sizeof(Event));
    for (const Event *shape = shapes.each; shape < shapes.each + shapes.count; shape++) {
        if (!is_live || shape->kind != EVENT_FILE || g_file_test(shape->text, G_FILE_TEST_EXISTS))
            g_array_append_vals(kept, shape, 1);
        else
            g_queue_push_tail(&player->problems, notice_new(NO_SUCH_FILE, shape->text));
    }
    return kept;
}

bool player_begin(Player *player, EngineParams params, Start *start, GError **error) {
    const Opening *opening = &start->opening;
    g_autoptr(GArray) shapes = existing_shapes(player, opening->shapes, params.is_live);
    player->params = params;
    params.settings = &opening->settings.values;
    params.shapes = events_of_array(shapes);
    params.conditions = opening->conditions;
    params.share = opening->settings.has[SETTING_particles] ? 0 : player->params.share;

    Engine *old = player->engine;
    params.is_black |= old && engine_status(old).is_black;
    bool makes_room =
        old && !particles_fit(params.gpu, (size_t)params.settings->particles, 0, NULL);
    if (makes_room) show_share(player, 0);
    Engine *engine = engine_create(&params, error);
    if (engine) {
        engine_destroy(old);
        take_free(player->take);
        player->engine = engine;
        player->take = g_steal_pointer(&start->take);
        player->time = 0;
        player->bars = 0;
        player->opening = *opening;
        const TakeOutline *outline = player->take ? take_outline(player->take) : NULL;
        player->loops =
            params.is_live && outline && outline->seconds > 0 && (start->loops || outline->loops);
        if (params.is_live && outline && outline->missing)
            g_queue_push_tail(&player->problems, notice_new("%s", outline->missing));
    }
    if (player->engine && player->params.share > 0) show_share(player, player->params.share);
    return engine;
}

bool player_end(Player *player, GError **error) {
    bool is_written = player_stop_recording(player, error);
    engine_destroy(player->engine);
    take_free(player->take);
    g_queue_clear_full(&player->problems, (GDestroyNotify)g_error_free);
    *player = (Player){0};
    return is_written;
}

bool player_is_replaying(const Player *player) {
    return player->take && (player->loops || player->time < take_outline(player->take)->seconds);
}

bool player_admit(Player *player, const Event *pointer) {
    player->visits[pointer->pointer] = pointer->state >= POINTER_ATTRACT ? INFINITY : VISIT;
    return player->loops || !player_is_replaying(player);
}

static void next_look(Player *player) {
    const Settings *settings = engine_settings(player->engine);
    cycle_advance(&player->cycle, settings, engine_status(player->engine).shown,
                  player_sink(player));
}

// Unless it is asked for, the autopilot keeps out of outputs and takes.
static void fly(Player *player, double seconds) {
    const Settings *settings = engine_settings(player->engine);
    bool is_live = player->params.is_live;
    bool is_show = player->loops && !take_outline(player->take)->has_pointers;
    bool is_idle = is_live && !player->recorder && (is_show || !player_is_replaying(player));
    if (!is_idle && settings->autopilot != ALWAYS) {
        if (is_live) autopilot_yield(&player->pilot, player_sink(player));
    } else if (seconds > 0 || !is_live) {
        bool is_due = autopilot_advance(&player->pilot, settings, scene_flight(settings), seconds,
                                        player_sink(player));
        if (is_due && !is_show) next_look(player);
    }
}

static void follow_bars(Player *player) {
    unsigned bars = engine_status(player->engine).bars;
    int64_t period = engine_settings(player->engine)->preset_bars;
    if (bars != player->bars && period && bars % period == 0) next_look(player);
    player->bars = bars;
}

bool player_lead_in(Player *player, const FrameParams *frame, GError **error) {
    fly(player, frame->seconds);
    follow_bars(player);
    return engine_frame(player->engine, frame, error);
}

static void receive_from_take(void *context, const Event *event) {
    const Player *player = context;
    if (event->kind != EVENT_POINTER || !player->loops || player->visits[event->pointer] <= 0)
        receive(context, event);
}

static void let_go(Player *player) {
    for (int i = 0; i < MOST_POINTERS; i++)
        receive_from_take(player, &(Event){.kind = EVENT_POINTER, .pointer = i});
}

// Among them is the take's own song. Another song starts again once it has ended.
static void repeat_conditions(Player *player) {
    EngineStatus status = engine_status(player->engine);
    if (status.song && status.song_time >= song_seconds(status.song))
        receive(player, &(Event){.kind = EVENT_AUDIO, .text = song_path(status.song)});
    Events conditions = player->opening.conditions;
    for (int i = 0; i < conditions.count; i++) receive(player, &conditions.each[i]);
}

// The scene is not started again, but turns back into how it began.
static void repeat(Player *player) {
    player_rewind(player, 0);
    EventSink sink = player_sink(player);
    SettingsPatch look = patch_of_all(&player->opening.settings.values, SETTING_MACHINE);
    event_send_list(sink, player->opening.shapes, 0);
    repeat_conditions(player);
    receive(player, &(Event){.kind = EVENT_LOADED});
    // As an event, the look would keep the scene of the shapes that are about to leave.
    const Settings *present = engine_settings(player->engine);
    LookPlan plan;
    look_plan(&plan, present, &look, present->transition, false);
    for (int i = 0; i < plan.count; i++) receive(player, &plan.events[i]);
}

static void play_take(Player *player, double seconds) {
    if (!player->take) return;
    for (int i = 0; i < MOST_POINTERS; i++) player->visits[i] -= seconds;
    take_play(player->take, player->time, seconds <= 0, (EventSink){receive_from_take, player});
    if (player->loops && player->time >= take_outline(player->take)->seconds) repeat(player);
    const TakeOutline *outline = take_outline(player->take);
    double overtime = player->time - outline->seconds - 1e-4;
    // What was still loading when the take ended may now arrive, and what it heard falls silent.
    if (overtime > 0) receive(player, &(Event){.kind = EVENT_LOADED});
    if (overtime > 0 && overtime <= seconds && outline->has_signals)
        receive(player, &(Event){.kind = EVENT_SIGNALS});
}

bool player_frame(Player *player, const FrameParams *frame, GError **error) {
    player->time += frame->seconds;
    play_take(player, frame->seconds);
    bool is_drawn = player_lead_in(player, frame, error);
    GError *problem = NULL;
    if (player->recorder && !take_recorder_advance(player->recorder, frame->seconds, &problem)) {
        g_queue_push_tail(&player->problems, problem);
        player_stop_recording(player, NULL);
    }
    return is_drawn;
}

void player_rewind(Player *player, double seconds) {
    player->time = -seconds;
    if (!player->take) return;
    take_rewind(player->take);
    let_go(player);
}

bool player_drop_take(Player *player) {
    if (!player_is_replaying(player)) return false;
    let_go(player);
    receive(player, &(Event){.kind = EVENT_LOADED});
    g_clear_pointer(&player->take, take_free);
    player->loops = false;
    return true;
}

GError *player_take_problem(Player *player) {
    GError *problem = g_queue_pop_head(&player->problems);
    return problem ? problem : engine_take_problem(player->engine);
}

Opening player_piece(Player *player) {
    Opening piece = *engine_describe(player->engine, false);
    piece.settings.has[SETTING_particles] = engine_status(player->engine).count_is_set;
    return piece;
}

static bool begin_again(Player *player, Size size, GError **error) {
    Start again = {.opening = player_piece(player)};
    EngineParams params = player->params;
    params.size = size;
    params.share = engine_status(player->engine).share;
    return player_begin(player, params, &again, error);
}

bool player_record(Player *player, const char *path, Size size, GError **error) {
    if (player->time > 0 && !begin_again(player, size, error)) return false;
    g_autofree char *earlier = NULL;
    player->recorder =
        take_recorder_open(path, engine_describe(player->engine, true), &earlier, error);
    if (!player->recorder) return false;
    engine_listen(player->engine, take_recorder_sink(player->recorder));
    if (earlier)
        g_queue_push_tail(&player->problems, notice_new("the earlier %s is now %s", path, earlier));
    return true;
}

bool player_stop_recording(Player *player, GError **error) {
    if (player->recorder) engine_listen(player->engine, (EventSink){0});
    return take_recorder_close(g_steal_pointer(&player->recorder), error);
}

bool player_save(Player *player, const char *path, GError **error) {
    Opening piece = player_piece(player);
    TakeRecorder *recorder = take_recorder_open(path, &piece, NULL, error);
    return recorder && take_recorder_close(recorder, error);
}
