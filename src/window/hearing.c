#include "window/hearing.h"

#include "base/file_guard.h"

#include "window/messages.h"

#include <math.h>

// Seconds.
static const double SEEK = .3; // a song whose time jumps by more was moved on purpose
static const double LONGEST_STEP = .1;
static const double JITTER = .04;
static const double RETRY = 2;
// A picture that is further behind skips ahead; but that cuts the sound of a take.
static const double MOST_LAG = .25, MOST_RECORDED_LAG = 2;

static void send(Window *window, const Event *event) {
    event_send(player_sink(&window->player), event);
}

// A change of song, which can be undone.
static void send_choice(Window *window, const Event *event) {
    history_apply(&window->history, window->player.engine, event, window_instant(window), NULL);
}

static EngineStatus status_of(const Window *window) {
    return engine_status(window->player.engine);
}

static void stop_listening(Hearing *hearing) {
    g_clear_pointer(&hearing->capture, capture_destroy);
    g_clear_pointer(&hearing->job, song_job_cancel);
    hearing->taps = (TapTempo){0};
}

void hearing_choose(Window *window, const char *source) {
    Hearing *hearing = &window->hearing;
    const InputType *type = source ? input_type_find(source) : NULL;
    if (source && !type) { // what is playing goes on, in case this one fails
        file_guard_protect(source, NULL);
        song_job_cancel(hearing->job);
        hearing->job = song_job_start(source);
        return;
    }
    stop_listening(hearing);
    if (status_of(window).song) send_choice(window, &(Event){.kind = EVENT_AUDIO, .text = ""});
    if (type) hearing->capture = capture_create(type);
}

void hearing_seek(Window *window, double time) {
    const Song *song = status_of(window).song;
    if (song)
        send(window, &(Event){.kind = EVENT_AUDIO, .text = song_path(song), .x = (float)time});
}

static void take_song(Window *window) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Song) song = song_job_finish(g_steal_pointer(&window->hearing.job), &error);
    window_report(window, error);
    if (!song) return;
    stop_listening(&window->hearing);
    send_choice(window, &(Event){.kind = EVENT_AUDIO, .text = song_path(song), .song = song});
    ui_dismiss_welcome(window->ui);
}

static void start_speaker(Window *window, EngineStatus status) {
    Hearing *hearing = &window->hearing;
    g_autoptr(GError) error = NULL;
    hearing->speaker = speaker_start(song_path(status.song), status.song_time, &error);
    hearing->next_try = hearing->speaker ? 0 : clock_seconds() + RETRY;
    if (!hearing->is_mute) window_report(window, error);
    hearing->is_mute = error;
}

// The speaker plays whatever song the engine has, however it came by it.
static void follow_song(Window *window) {
    Hearing *hearing = &window->hearing;
    EngineStatus status = status_of(window);
    if (hearing->speaker && speaker_is_lost(hearing->speaker)) {
        window_say(window, "The speakers are gone; waiting for them");
        hearing->is_mute = true;
        hearing->next_try = clock_seconds() + RETRY;
        g_clear_pointer(&hearing->speaker, speaker_destroy);
    }
    if (status.song != hearing->song || fabs(status.song_time - hearing->time) > SEEK)
        g_clear_pointer(&hearing->speaker, speaker_destroy);
    song_unref(hearing->song);
    hearing->song = status.song ? song_ref(status.song) : NULL;
    hearing->time = status.song_time;

    if (!hearing->speaker && status.song && !window->is_paused &&
        status.song_time < song_seconds(status.song) && clock_seconds() >= hearing->next_try)
        start_speaker(window, status);
    if (hearing->speaker) speaker_pause(hearing->speaker, window->is_paused);
}

bool hearing_tend(Window *window) {
    Hearing *hearing = &window->hearing;
    bool has_loaded = hearing->job && song_job_is_done(hearing->job);
    if (has_loaded) take_song(window);
    follow_song(window);
    g_autofree char *news =
        hearing->capture ? capture_update(hearing->capture, clock_seconds()) : NULL;
    g_autoptr(GError) notice = news ? notice_new("%s", news) : NULL;
    window_report(window, notice);
    return has_loaded || news;
}

static double keep_up_with_speaker(Window *window, double seconds) {
    Hearing *hearing = &window->hearing;
    if (!hearing->speaker || speaker_has_ended(hearing->speaker)) return seconds;
    double sounding = speaker_position(hearing->speaker) - window_settings(window)->sound_delay;
    double lag = sounding - (hearing->time + seconds);
    if (lag > (window->player.recorder ? MOST_RECORDED_LAG : MOST_LAG)) {
        hearing_seek(window, hearing->time = sounding);
        return seconds;
    }
    // The device reports in bursts, which must not reach the motion.
    double change = lag - .95 * CLAMP(lag, -JITTER, JITTER);
    return CLAMP(seconds + change, seconds / 4, fmax(seconds, LONGEST_STEP));
}

static void send_signals(Window *window, double seconds) {
    const Hearing *hearing = &window->hearing;
    const Player *player = &window->player;
    if (player_is_replaying(player) && take_outline(player->take)->has_signals) return;
    Signals signals = {0};
    if (hearing->song && hearing->taps.period > 0)
        signals = song_signals(hearing->song, hearing->time + seconds);
    else if (hearing->capture && !hearing->song)
        signals = capture_signals(hearing->capture, window_settings(window)->sound_delay);
    tap_tempo_apply(&hearing->taps, clock_seconds(), &signals);
    send(window, &(Event){.kind = EVENT_SIGNALS, .signals = signals_pack(signals)});
}

double hearing_begin_frame(Window *window, double seconds) {
    if (seconds <= 0) return seconds;
    follow_song(window);
    seconds = keep_up_with_speaker(window, seconds);
    send_signals(window, seconds);
    return seconds;
}

void hearing_close(Hearing *hearing) {
    stop_listening(hearing);
    speaker_destroy(hearing->speaker);
    song_unref(hearing->song);
}
