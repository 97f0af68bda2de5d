#include "offline/headless.h"

#include "audio/decoder.h"
#include "cli/help.h"
#include "scene/scene.h"

Size headless_size(const Options *options) {
    return options->size.width ? options->size : (Size){1920, 1080};
}

static bool has_no_problem(Headless *headless, GError **error) {
    for (GError *problem; (problem = player_take_problem(&headless->player));
         g_error_free(problem)) {
        if (!g_error_matches(problem, CURLFIELD_ERROR, ERROR_NOTICE)) {
            g_propagate_error(error, problem);
            return false;
        }
        help_complain(problem->message);
    }
    return true;
}

bool headless_open(Headless *headless, const Options *options, Start *start, EngineParams params,
                   GError **error) {
    *headless = (Headless){0};
    if (options->audio && g_str_equal(options->audio, SOUND_STREAM))
        headless->stream = song_ref(start->song);
    const char *camera = options_camera_source(options);
    CameraUse use = {options->hands, options->camera};
    return context_open_headless(&headless->context, error) &&
           (params.gpu = headless->gpu = gpu_create(context_find_function, error)) &&
           player_begin(&headless->player, params, start, error) &&
           (!camera || (headless->hands = hands_start(camera, use, HANDS_IN_STEP, error))) &&
           has_no_problem(headless, error) &&
           (!options->record ||
            player_record(&headless->player, options->record, params.size, error));
}

bool headless_frame(Headless *headless, const FrameParams *frame, GError **error) {
    Player *player = &headless->player;
    if (headless->stream) {
        Signals heard = song_signals(headless->stream, player->time + frame->seconds);
        event_send(player_sink(player),
                   &(Event){.kind = EVENT_SIGNALS, .signals = signals_pack(heard)});
    }
    GestureStep step = {.seconds = frame->seconds,
                        .aspect = size_aspect(frame->size),
                        .only_hovers = scene_type(engine_settings(player->engine))->is_brushed,
                        .sink = player_sink(player)};
    if (headless->hands && !hands_advance(headless->hands, &step, error)) return false;
    const Glimpse *glimpse = headless->hands ? hands_take_glimpse(headless->hands) : NULL;
    if (glimpse) engine_watch(player->engine, glimpse);
    return player_frame(player, frame, error) && has_no_problem(headless, error);
}

bool headless_lead_in(Headless *headless, const FrameParams *frame, GError **error) {
    return player_lead_in(&headless->player, frame, error) && has_no_problem(headless, error);
}

static bool has_improvisers(const Headless *headless) {
    return headless->hands || headless->stream || engine_status(headless->player.engine).song ||
           engine_settings(headless->player.engine)->autopilot == ALWAYS;
}

bool headless_has_input(const Headless *headless) {
    const Take *take = headless->player.take;
    return has_improvisers(headless) || (take && take_outline(take)->has_events);
}

bool headless_has_only_pointers(const Headless *headless) {
    const Player *player = &headless->player;
    return !has_improvisers(headless) && !player->recorder && player->take &&
           take_outline(player->take)->has_only_pointers;
}

bool headless_close(Headless *headless, GError **error) {
    hands_stop(headless->hands, (EventSink){0});
    bool is_written = player_end(&headless->player, error);
    song_unref(headless->stream);
    gpu_destroy(headless->gpu);
    context_close(&headless->context);
    *headless = (Headless){0};
    return is_written;
}
