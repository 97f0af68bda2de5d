// Bindings and the clock. tests/window/test_stage.c has real devices.
#include "output/fixtures.h"
#include "remote/bindings.h"
#include "remote/midi_clock.h"
#include "remote/received.h"

enum { KNOB = 0xb0, PAD = 0x90 };

typedef struct {
    Bindings bindings;
    Received received;
} Studio;

static void studio_clear(Studio *studio) {
    bindings_clear(&studio->bindings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studio, studio_clear)

static Heard play(Studio *studio, int status, int number, int value) {
    Desk desk = {.settings = studio->received.settings, .most_particles = 1e7};
    Request request;
    Heard heard = bindings_hear(
        &studio->bindings,
        &(MidiMessage){.status = (uint8_t)status, .data = {(uint8_t)number, (uint8_t)value}}, &desk,
        &request);
    g_autoptr(GArray) requests = requests_new();
    if (heard == HEARD_REQUEST) requests_add(requests, &request);
    requests_send(requests, sink_of(&studio->received));
    return heard;
}

static void learn(Studio *studio, const char *name, const char *argument, int status, int number) {
    bindings_await(&studio->bindings, name, argument);
    assert_int_equal(play(studio, status, number, 1), HEARD_BINDING);
}

TEST(a_knob_takes_over_only_where_its_setting_is) {
    g_auto(Studio) studio = {.received.settings = settings_of("bloom=1")}; // of 0 to 2
    const float *bloom = &studio.received.settings.bloom;
    learn(&studio, "bloom", "0.3", KNOB, 7);
    for (int value = 2; value < 60; value++) play(&studio, KNOB, 7, value);
    assert_near(*bloom, 1, 0);
    play(&studio, KNOB, 7, 80); // past it in one jump
    assert_near(*bloom, 2 * 80 / 127., .02);
    play(&studio, KNOB, 7, 127);
    assert_near(*bloom, 2, 0);

    studio.received.settings.bloom = .5F; // as a preset would
    play(&studio, KNOB, 7, 100);
    assert_near(*bloom, .5, 0);
    assert_int_equal(play(&studio, KNOB + 1, 7, 0), HEARD_NOTHING); // another channel
    play(&studio, KNOB, 7, 0);
    assert_near(*bloom, 0, 0);
}

TEST(pads_and_buttons_do_what_was_clicked_and_are_remembered) {
    g_auto(Studio) first = {0};
    learn(&first, "speed", "1", PAD, 36);
    learn(&first, "scene", "swarm", PAD, 36); // in its place
    learn(&first, "rainbow", "on", PAD, 37);
    learn(&first, "preset", "fire", PAD, 38);
    learn(&first, "text", "two words", PAD, 39);
    learn(&first, "next", NULL, KNOB, 64);
    assert_true(bindings_save(&first.bindings, "new/midi.ini", NULL));

    g_auto(Studio) studio = {.received.settings = settings_default()};
    const Received *got = &studio.received;
    assert_true(bindings_load(&studio.bindings, "new/midi.ini", NULL));
    assert_int_equal(studio.bindings.all->len, 5);
    play(&studio, PAD, 36, 90);
    assert_int_equal(got->settings.scene, SCENE_SWARM);
    for (int press = 1; press <= 2; press++) {
        play(&studio, PAD, 37, 90);
        play(&studio, PAD, 37, 0); // the release
        assert_int_equal(got->settings.rainbow, press % 2);
    }
    play(&studio, PAD, 38, 90);
    assert_string_equal(got->text, "fire");
    play(&studio, PAD, 39, 90);
    assert_string_equal(got->text, "two words");
    static const int pedal[] = {127, 127, 0, 100, 110};
    for (size_t i = 0; i < G_N_ELEMENTS(pedal); i++) play(&studio, KNOB, 64, pedal[i]);
    assert_int_equal(got->counts[EVENT_NEXT], 2);
}

TEST(a_damaged_file_of_bindings_is_kept) {
    put_file("midi.ini", "no group");
    g_auto(Studio) studio = {0};
    g_autoptr(GError) error = NULL;
    assert_false(bindings_load(&studio.bindings, "midi.ini", &error));
    assert_contains(error->message, "midi.ini.failed");
    assert_folder_holds("midi.ini.failed");
}

TEST(an_uneven_clock_gives_an_even_beat) {
    const double start = 1000, beat = 60. / 128;
    MidiClock clock = {0};
    TapTempo tempo;
    Random random = {3};
    midi_clock_hear(&clock, &(MidiMessage){.status = 0xfa, .time = start});
    double now = start;
    for (int tick = 0; tick < 24 * 30; tick++) {
        now = start + tick * beat / 24;
        midi_clock_hear(&clock, &(MidiMessage){.status = 0xf8,
                                               .time = now + random_between(&random, -.004, .004)});
        if (tick < 48) continue;
        assert_true(midi_clock_tempo(&clock, now, &tempo));
        assert_near(tempo.period, beat, .003);
        assert_near((now - tempo.origin) / tempo.period, tick / 24., .01);
    }
    assert_false(midi_clock_tempo(&clock, now + 1, &tempo));
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_knob_takes_over_only_where_its_setting_is),
        IN_SCRATCH(pads_and_buttons_do_what_was_clicked_and_are_remembered),
        IN_SCRATCH(a_damaged_file_of_bindings_is_kept),
        IN_SCRATCH(an_uneven_clock_gives_an_even_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
