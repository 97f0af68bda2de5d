// Sound in the real window, with a sound server of the test's own.
#include "audio/capture.h"
#include "audio/speaker.h"
#include "audio/synth.h"
#include "support/sound_server.h"
#include "window/desktop.h"

// Black until there is bass: a ball that is too faint to see, and a drive that lights it.
#define LIT_BY_BASS                                                                                   \
    "--emitter ball --emitter-size 0.3 --speed 0 --dust 0 --bloom 0 --panel off --palette '#303030' " \
    "--intensity 0.05 --drive none --drive 'intensity bass 1' "

static double light(const Desktop *desktop) {
    return desktop_look(desktop, .46, .46, .54, .54).green;
}

static char *put_song(const Desktop *desktop) {
    char *path = g_build_filename(desktop->home, "song.wav", NULL);
    g_autoptr(GArray) sound = synth_silence(120);
    synth_tone(sound, 0, 120, .3F, 70);
    synth_write(sound, path);
    return path;
}

TEST(the_computers_sound_moves_the_picture_and_a_take_keeps_only_its_signals) {
    Desktop *desktop = *state;
    g_autofree char *song = put_song(desktop);
    desktop_start(desktop, LIT_BY_BASS "--audio system --record take");
    double dark = light(desktop);
    g_autoptr(Speaker) speaker = speaker_start(song, 0, NULL);
    speaker_pause(speaker, false);
    eventually(light(desktop) > dark + 60);
    speaker_pause(speaker, true);
    eventually(light(desktop) < dark + 20);
    desktop_quit(desktop);
    assert_true(home_file_has(desktop, "take", " signals 0."));
    assert_false(home_file_has(desktop, "take", " audio"));
    assert_false(home_file_has(desktop, "errors", "\n"));
}

static bool is_aloud(Capture *capture) {
    g_free(capture_update(capture, (double)g_get_monotonic_time() / G_TIME_SPAN_SECOND));
    return capture_signals(capture, 0).value[SIGNAL_BASS] > .5F;
}

TEST(a_song_plays_aloud_and_pauses_with_the_scene) {
    Desktop *desktop = *state;
    g_free(put_song(desktop));
    g_autoptr(Capture) capture = capture_create(&INPUT_SYSTEM);
    desktop_start(desktop, LIT_BY_BASS "song.wav --record take");
    eventually(is_aloud(capture) && light(desktop) > 60);
    desktop_do(desktop, "mousemove --window @ 400 40 click 1 key space");
    eventually(!is_aloud(capture));
    desktop_do(desktop, "key space");
    eventually(is_aloud(capture));
    desktop_quit(desktop);
    assert_true(home_file_has(desktop, "take", " audio song.wav 0\n"));
    assert_false(home_file_has(desktop, "take", " signals"));
}

int main(void) {
    SoundServer *server = sound_server_start();
    if (!server) return 77;
    const struct CMUnitTest tests[] = {
        desktop_test(the_computers_sound_moves_the_picture_and_a_take_keeps_only_its_signals),
        desktop_test(a_song_plays_aloud_and_pauses_with_the_scene),
    };
    int failures = cmocka_run_group_tests(tests, desktop_setup, desktop_teardown);
    sound_server_stop(server);
    return failures;
}
