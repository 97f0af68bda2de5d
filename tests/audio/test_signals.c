// The signals of made-up music, whose every beat is known, and of labelled recordings.
#include "audio/score.h"
#include "audio/synth.h"
#include "audio/tap.h"
#include "support/test.h"

static GArray *every(double period, double start, double end) {
    GArray *times = g_array_new(false, false, sizeof(double));
    for (int i = 0; start + i * period < end; i++)
        g_array_append_val(times, (double){start + i * period});
    return times;
}

static double agreement(const Song *song, Signal signal, double period, double tolerance,
                        double from) {
    g_autoptr(GArray) found = score_moments(song, signal);
    g_autoptr(GArray) truth = every(period, .5, song_seconds(song));
    return score_f_measure(found, truth, tolerance, from);
}

static float greatest(const Song *song, Signal signal, double start, double end) {
    float most = 0;
    for (int i = (int)(start * 100); i < end * 100; i++)
        most = fmaxf(most, song_signals(song, i / 100.).value[signal]);
    return most;
}

TEST(beats_bars_and_strokes_are_found_at_any_tempo) {
    static const double TEMPI[] = {72, 97, 128, 160};
    for (size_t i = 0; i < G_N_ELEMENTS(TEMPI); i++) {
        double beat = 60 / TEMPI[i], end = .5 + 39.8 * beat;
        g_autoptr(GArray) sound = synth_silence(end);
        synth_band(sound, .5, end, TEMPI[i], true);
        for (int live = 0; live < 2; live++) {
            g_autoptr(Song) song = synth_analyse(sound, live);
            assert_between(agreement(song, SIGNAL_BEAT, beat, .035, 6.1), .95, 1);
            assert_between(agreement(song, SIGNAL_BAR, 4 * beat, .035, 20 * beat), .9, 1);
            assert_between(agreement(song, SIGNAL_HIT, beat / 2, .025, 0), .95, 1);
            assert_between(agreement(song, SIGNAL_KICK, 2 * beat, .03, 0), .9, 1);
        }
    }
}

TEST(the_beat_follows_a_change_of_tempo) {
    g_autoptr(GArray) sound = synth_silence(29.9);
    synth_band(sound, .1, 12, 100, true);
    synth_band(sound, .5 + 26 * 60. / 132, 30, 132, true);
    for (int live = 0; live < 2; live++) {
        g_autoptr(Song) song = synth_analyse(sound, live);
        assert_between(agreement(song, SIGNAL_BEAT, 60. / 132, .04, live ? 19 : 14), .95, 1);
    }
}

TEST(each_register_has_its_signal) {
    static const double HERTZ[] = {70, 900, 7000};
    for (int i = 0; i < 3; i++) {
        g_autoptr(GArray) sound = synth_silence(2);
        synth_tone(sound, 0, 2, .1F, HERTZ[i]);
        g_autoptr(Song) song = synth_analyse(sound, true);
        Signals signals = song_signals(song, 1.5);
        assert_near(signals.value[SIGNAL_LEVEL], 1, .1);
        for (int j = 0; j < 3; j++) assert_near(signals.value[SIGNAL_BASS + j], i == j, .1);
    }
}

TEST(volume_does_not_matter) {
    g_autoptr(GArray) sound = synth_silence(14);
    synth_band(sound, .5, 14, 120, true);
    g_autoptr(Song) loud = synth_analyse(sound, true);
    synth_scale(sound, 8.2, .0316F);
    g_autoptr(Song) turned_down = synth_analyse(sound, true);
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        double difference = 0;
        for (int i = 1020; i < 1400; i++)
            difference += fabsf(song_signals(loud, i / 100.).value[signal] -
                                song_signals(turned_down, i / 100.).value[signal]);
        assert_between(difference / 380, 0, .04);
    }
}

TEST(hiss_and_silence_give_nothing) {
    static const float HISSES[][2] = {{0, 0}, {.001F, 0}, {.3F, 0}, {.02F, .9F}, {.02F, .995F}};
    for (size_t i = 0; i < G_N_ELEMENTS(HISSES); i++) {
        g_autoptr(GArray) sound = synth_silence(12);
        synth_hiss(sound, 0, 12, HISSES[i][0], HISSES[i][1]);
        g_autoptr(Song) song = synth_analyse(sound, i % 2);
        for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
            assert_near(greatest(song, signal, 0, 12), 0, 0);
    }
}

TEST(the_hiss_after_a_song_is_not_amplified) {
    g_autoptr(GArray) sound = synth_silence(10);
    synth_hiss(sound, 0, 10, .002F, 0);
    synth_band(sound, .5, 4, 120, true);
    g_autoptr(Song) song = synth_analyse(sound, true);
    assert_between(greatest(song, SIGNAL_LEVEL, 4.6, 10), 0, .15);
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        assert_near(greatest(song, signal, 6.5, 10), 0, 0);
}

TEST(a_drop_is_the_return_of_the_bass) {
    g_autoptr(GArray) sound = synth_silence(18);
    synth_band(sound, .5, 6.5, 120, true);
    synth_band(sound, 6.5, 12.5, 120, false);
    synth_band(sound, 12.5, 18, 120, true);
    g_autoptr(Song) song = synth_analyse(sound, true);
    g_autoptr(GArray) drops = score_moments(song, SIGNAL_DROP);
    assert_int_equal(drops->len, 1);
    assert_near(g_array_index(drops, double, 0), 12.52, .03);
    assert_between(greatest(song, SIGNAL_BASS, 8.5, 12.4), 0, .35);
}

TEST(samples_that_are_not_numbers_do_no_harm) {
    g_autoptr(GArray) sound = synth_silence(12.3);
    synth_band(sound, .5, 12.3, 120, true);
    g_array_index(sound, float, 1000) = NAN;
    g_array_index(sound, float, 2000) = INFINITY;
    g_autoptr(Song) song = synth_analyse(sound, false);
    assert_between(agreement(song, SIGNAL_BEAT, .5, .035, 2.2), .95, 1);
}

TEST(taps_give_the_tempo_and_the_start_of_the_bar) {
    TapTempo taps = {0};
    Signals signals = {0};
    tap_tempo_tap(&taps, 10);
    tap_tempo_apply(&taps, 10.2, &signals);
    assert_near(signals.value[SIGNAL_BEAT], 0, 0);
    static const double TIMES[] = {10.52, 10.55, 10.98, 11.5};
    for (size_t i = 0; i < G_N_ELEMENTS(TIMES); i++) tap_tempo_tap(&taps, TIMES[i]);
    tap_tempo_apply(&taps, 31.125, &signals);
    assert_near(signals.value[SIGNAL_BEAT], .25, 1e-4);
    assert_near(signals.value[SIGNAL_BAR], 2.25 / 4, 1e-4);
}

TEST(recordings_reach_the_promised_scores) {
    if (!*MUSIC) skip();
    Scores whole = score_folder(MUSIC, false), live = score_folder(MUSIC, true);
    assert_between(whole.beats, .7, 1);
    assert_between(live.beats, .6, 1);
    assert_between(live.hits, .8, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beats_bars_and_strokes_are_found_at_any_tempo),
        cmocka_unit_test(the_beat_follows_a_change_of_tempo),
        cmocka_unit_test(each_register_has_its_signal),
        cmocka_unit_test(volume_does_not_matter),
        cmocka_unit_test(hiss_and_silence_give_nothing),
        cmocka_unit_test(the_hiss_after_a_song_is_not_amplified),
        cmocka_unit_test(a_drop_is_the_return_of_the_bass),
        cmocka_unit_test(samples_that_are_not_numbers_do_no_harm),
        cmocka_unit_test(taps_give_the_tempo_and_the_start_of_the_bar),
        cmocka_unit_test(recordings_reach_the_promised_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
