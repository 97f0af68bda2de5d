// Capture and playback, through a PulseAudio server of the test's own, with a null sink.
#include "audio/capture.h"
#include "audio/speaker.h"
#include "audio/synth.h"
#include "support/sound_server.h"
#include "support/test.h"

#include <glib/gstdio.h>

static SoundServer *server;
static char *tone_path;

static double now(void) {
    return (double)g_get_monotonic_time() / G_TIME_SPAN_SECOND;
}

// Listens until the signal lies in the range, or until a message comes if `part` is given.
static void await(Capture *capture, Signal signal, float low, float high, const char *part) {
    for (double end = now() + 30; now() < end; g_usleep(5000)) {
        g_autofree char *news = capture_update(capture, now());
        float value = capture_signals(capture, 0).value[signal];
        if (part ? news && strstr(news, part) : value >= low && value <= high) return;
    }
    fail_msg("waited in vain for %s", part ? part : signal_name(signal));
}

static void await_news(Capture *capture, const char *part) {
    await(capture, 0, 0, 0, part);
}

static Speaker *play(double start) {
    g_autoptr(GError) error = NULL;
    Speaker *speaker = speaker_start(tone_path, start, &error);
    assert_no_error(error);
    speaker_pause(speaker, false);
    return speaker;
}

TEST(what_is_played_is_heard_and_pauses_and_seeks) {
    const InputType *types[] = {&INPUT_SYSTEM, &INPUT_MICROPHONE};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Capture) capture = capture_create(types[i]);
        assert_null(capture_update(capture, now()));
        g_autoptr(Speaker) speaker = play(i * 40);
        await(capture, i ? SIGNAL_TREBLE : SIGNAL_BASS, .8F, 1, NULL);
        assert_between(capture_signals(capture, 0).value[i ? SIGNAL_BASS : SIGNAL_TREBLE], 0, .4);
        speaker_pause(speaker, true);
        double position = speaker_position(speaker);
        assert_between(position, i * 40, i * 40 + 30);
        await(capture, SIGNAL_LEVEL, 0, .01F, NULL);
        assert_near(speaker_position(speaker), position, .05);
    }
}

TEST(a_device_that_goes_is_a_message_and_is_taken_up_again) {
    g_autoptr(Capture) capture = capture_create(&INPUT_SYSTEM);
    assert_null(capture_update(capture, now()));
    sound_server_plug(server, false);
    await_news(capture, "lost the computer's sound");
    assert_false(capture_is_open(capture));

    g_autoptr(Capture) late = capture_create(&INPUT_SYSTEM);
    await_news(late, "cannot hear the computer's sound");
    assert_null(capture_update(late, now() + 2)); // it is said once

    sound_server_plug(server, true);
    await_news(capture, "hearing the computer's sound again");
    g_autoptr(Speaker) speaker G_GNUC_UNUSED = play(0);
    await(capture, SIGNAL_BASS, .8F, 1, NULL);
}

int main(void) {
    server = sound_server_start();
    if (!server) return 77;
    g_close(g_file_open_tmp("curlfield-XXXXXX.wav", &tone_path, NULL), NULL);
    g_autoptr(GArray) sound = synth_silence(80);
    synth_tone(sound, 0, 39, .3F, 70);
    synth_tone(sound, 39, 80, .3F, 6000);
    synth_write(sound, tone_path);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_played_is_heard_and_pauses_and_seeks),
        cmocka_unit_test(a_device_that_goes_is_a_message_and_is_taken_up_again),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(tone_path);
    g_free(tone_path);
    sound_server_stop(server);
    return failures;
}
