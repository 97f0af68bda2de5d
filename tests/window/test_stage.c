// Performing and exhibiting in the real window: a projector on Xorg's dummy driver, a MIDI device
// on JACK's, and OSC on loopback.
#include "window/desktop.h"

#include <jack/jack.h>
#include <jack/midiport.h>
#include <unistd.h>

#define AT "mousemove --window @ "
#define LIVE_TAB AT "233 157 click 1 "
#define PLUG "xrandr --output DUMMY1 --mode beam --right-of DUMMY0"
#define PRESETS ".config/curlfield/presets/"

static void run(const char *command) {
    int status = 0;
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static int stage_setup(void **state) {
    desktop_setup_with(state, "/usr/lib/xorg/Xorg -displayfd 1 -nolisten tcp -noreset"
                              " -config " SOURCE_DIR "/tests/window/two-displays.conf"
                              " -logfile " BINARY_DIR "/tests/Xorg.log");
    run("xrandr --newmode desk 30 800 810 820 830 600 602 605 610");
    run("xrandr --newmode beam 5 320 330 340 350 120 122 125 130");
    run("xrandr --addmode DUMMY0 desk");
    run("xrandr --addmode DUMMY1 beam");
    run("xrandr --output DUMMY0 --mode desk --primary");
    return 0;
}

static void send_osc(const Desktop *desktop, const char *message) {
    eventually(home_file_has(desktop, "errors", "OSC on 127.0.0.1:"));
    g_autofree char *errors = home_read(desktop, "errors");
    g_autofree char *command =
        g_strdup_printf("oscsend 127.0.0.1 %ld /curlfield/%s",
                        strtol(strstr(errors, "127.0.0.1:") + 10, NULL, 10), message);
    run(command);
}

static Desktop projector_of(const Desktop *desktop) {
    Desktop projector = *desktop;
    eventually((projector.window = desktop_find_titled(desktop, "curlfield projector")));
    eventually(size_equal(desktop_window_size(&projector), (Size){320, 120}));
    return projector;
}

TEST(the_projector_is_bare_and_comes_back_after_a_gap) {
    Desktop *desktop = *state;
    run(PLUG);
    // With no particle in sight, anything but red on the projector is the interface.
    desktop_start(desktop, "--size 796x500 -n 1 --zoom 8 --bloom 0 --intensity 0.05 --medium glow "
                           "--background c00000 --panel on --projector 1 --osc 0 --record take");
    Desktop projector = projector_of(desktop);
    desktop_do(desktop, "key h");
    eventually(desktop_look(&projector, 0, 0, 1, 1).red > 180);
    assert_between(desktop_look(&projector, 0, 0, 1, 1).blue, 0, .5);
    desktop_do(desktop, "key h");

    // The preview fills the room beside the panel.
    eventually(
        (desktop_do(desktop, AT "677 250 click 1"), home_file_has(desktop, "take", " attract")));
    assert_true(home_file_has(desktop, "take", "pointer 0.75"));

    run("xrandr --output DUMMY1 --off");
    eventually(!desktop_find_titled(desktop, "curlfield projector"));
    send_osc(desktop, "background s 0000c0");
    run(PLUG);
    projector = projector_of(desktop);
    eventually(desktop_look(&projector, 0, 0, 1, 1).blue > 180);
    send_osc(desktop, "blackout i 1");
    eventually(desktop_look(&projector, 0, 0, 1, 1).blue == 0);
    desktop_do(desktop, "windowactivate --sync @");
    desktop_quit(desktop);

    g_autofree char *take = home_read(desktop, "take");
    assert_contains(take, "\n0 size 320 120\n");
    assert_null(strstr(strstr(take, " size 320") + 1, " size "));
    assert_false(home_file_has(desktop, ".config/curlfield/last.ini", "background"));
}

typedef struct {
    jack_client_t *client;
    jack_port_t *port;
    gint value; // of knob 7, which it sends over and over; below 0, nothing
} Knob;

static int play_knob(jack_nframes_t frames, void *context) {
    Knob *knob = context;
    void *buffer = jack_port_get_buffer(knob->port, frames);
    jack_midi_clear_buffer(buffer);
    int value = g_atomic_int_get(&knob->value);
    if (value >= 0)
        jack_midi_event_write(buffer, 0, (jack_midi_data_t[]){0xb0, 7, (uint8_t)value}, 3);
    return 0;
}

static void plug_knob(Knob *knob) {
    eventually((knob->client = jack_client_open("Knobs", JackNoStartServer, NULL)));
    knob->port =
        jack_port_register(knob->client, "out", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
    jack_set_process_callback(knob->client, play_knob, knob);
    assert_int_equal(jack_activate(knob->client), 0);
}

TEST(a_knob_is_learnt_and_works_after_a_new_start_and_a_new_plug) {
    if (g_file_test("/dev/snd/seq", G_FILE_TEST_EXISTS)) skip(); // ALSA comes before JACK
    Desktop *desktop = *state;
    g_autofree char *name = g_strdup_printf("curlfield-%d", getpid());
    g_setenv("JACK_DEFAULT_SERVER", name, true);
    g_autoptr(Child) server = child_start(
        (const char *[]){"jackd", "--no-realtime", "-n", name, "-d", "dummy", "-p", "2048", NULL},
        NULL);
    assert_non_null(server);
    Knob knob = {.value = -1};
    plug_knob(&knob);
    desktop_start(desktop, "--size 480x500 --panel on --reduce-motion --midi knobs --record take");
    eventually(home_file_has(desktop, "errors", "Knobs:out is connected"));
    // Bind, then Home and its slider for the threads.
    desktop_do(desktop,
               LIVE_TAB AT "160 426 click 1 " AT "50 157 click 1 " AT "200 309 click 1 sleep 1");
    g_atomic_int_set(&knob.value, 0);
    eventually(home_file_has(desktop, ".config/curlfield/midi.ini", "knob 7, channel 1=threads"));
    jack_client_close(knob.client);
    eventually(home_file_has(desktop, "errors", "Knobs:out is gone"));
    desktop_quit(desktop);
    assert_false(home_file_has(desktop, "take", "set threads 0\n")); // it has not taken over

    desktop_start(desktop, "--record again");
    plug_knob(&knob);
    eventually(home_file_has(desktop, "errors", "Knobs:out is connected"));
    eventually((g_atomic_int_set(&knob.value, tries / 4 % 2 * 127),
                home_file_has(desktop, "again", "set threads 1\n")));
    desktop_quit(desktop);
    jack_client_close(knob.client);
}

TEST(a_look_follows_its_file_and_a_piece_is_saved_undone_and_opened) {
    Desktop *desktop = *state;
    home_write(desktop, PRESETS "Mine.ini", "background = #0000c0\n");
    home_write(desktop, ".config/curlfield/keys.ini", "[keys]\n3=Mine\n");
    desktop_start(desktop, "--reduce-motion --transition 0.8");
    desktop_do(desktop, "key 3");
    eventually(desktop_look(desktop, 0, 0, 1, 1).blue > 180);
    home_write(desktop, PRESETS "Mine.ini", "background = #c00000\n");
    eventually(desktop_look(desktop, 0, 0, 1, 1).red > 180);
    desktop_do(desktop, "key ctrl+s ctrl+z");
    eventually(desktop_look(desktop, 0, 0, 1, 1).blue > 180);
    desktop_do(desktop, "key ctrl+shift+z");
    eventually(desktop_look(desktop, 0, 0, 1, 1).red > 180);
    desktop_quit(desktop);

    g_autofree char *piece = g_strchomp(home_read(desktop, "output"));
    home_write(desktop, ".config/curlfield/last.ini", "version = 1\n");
    desktop_start(desktop, piece);
    eventually(desktop_look(desktop, 0, 0, 1, 1).red > 180);
    desktop_quit(desktop);
}

TEST(a_kiosk_repeats_its_show_until_the_chord) {
    Desktop *desktop = *state;
    home_write(desktop, "show.take",
               "0 set background #0000c0\n1 set background #c00000\n1 file gone.png\n2 wait\n");
    desktop_start(desktop, "show.take --loop --kiosk --transition 0.8 -n 1 --fps 8");
    desktop_do(desktop, "key space Escape Tab ctrl+q alt+F4");
    for (int round = 0; round < 2; round++) {
        eventually(desktop_look(desktop, 0, 0, .2, .2).red > 180);
        eventually(desktop_look(desktop, 0, 0, .2, .2).blue > 180);
    }
    desktop_do(desktop, "key ctrl+shift+k");
    desktop_quit(desktop);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        desktop_test(the_projector_is_bare_and_comes_back_after_a_gap),
        desktop_test(a_knob_is_learnt_and_works_after_a_new_start_and_a_new_plug),
        desktop_test(a_look_follows_its_file_and_a_piece_is_saved_undone_and_opened),
        desktop_test(a_kiosk_repeats_its_show_until_the_chord),
    };
    return cmocka_run_group_tests(tests, stage_setup, desktop_teardown);
}
