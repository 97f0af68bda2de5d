// The real window, as a user plays it.
#include "window/desktop.h"

#include <signal.h>

// A small ball that stays in the middle of a black window, with no title over it.
#define STILL_BALL                                                                                 \
    "--emitter ball --emitter-size 0.3 --speed 0 --dust 0 --drift 0 --background black --bloom 0 "

static double light(const Desktop *desktop, double x, double y) {
    Patch patch = desktop_look(desktop, x - .08, y - .08, x + .08, y + .08);
    return patch.red + patch.green + patch.blue;
}

TEST(a_drag_carries_light_to_where_there_was_none) {
    Desktop *desktop = *state;
    desktop_start(desktop, STILL_BALL "--record take");
    assert_between(light(desktop, .5, .5), 30, 765);
    assert_between(light(desktop, .75, .5), 0, 1);

    desktop_do(desktop, "mousemove --window @ 240 180 mousedown 1");
    for (int x = 260; x <= 360; x += 20) {
        desktop_do(desktop, "mousemove --window @ %d 180", x);
        g_usleep(100000);
    }
    eventually(light(desktop, .75, .5) > 10);
    assert_between(light(desktop, .2, .5), 0, 1);
    desktop_do(desktop, "mouseup 1 mousedown 3");
    eventually(home_file_has(desktop, "take", " repel"));
    desktop_do(desktop, "mouseup 3");
    desktop_quit(desktop);
    assert_false(home_file_has(desktop, "errors", "\n"));
}

TEST(a_pause_costs_nothing_and_survives_zoom_resize_and_full_screen) {
    Desktop *desktop = *state;
    desktop_start(desktop, STILL_BALL "--speed 0.02");
    desktop_do(desktop, "mousemove --window @ 400 40 click 1 key space");
    eventually(desktop_is_still(desktop));

    guint before = desktop_look(desktop, .3, .3, .7, .7).hash;
    desktop_do(desktop,
               "mousemove --window @ 240 180 mousedown 1 mousemove_relative 20 0 mouseup 1");
    eventually(desktop_is_still(desktop));
    assert_int_equal(desktop_look(desktop, .3, .3, .7, .7).hash, before);

    assert_between(light(desktop, .75, .5), 0, 1);
    desktop_do(desktop, "click --repeat 12 --delay 1 4");
    eventually(light(desktop, .75, .5) > 3);

    desktop_do(desktop, "windowsize @ 300 400");
    eventually(size_equal(desktop_window_size(desktop), (Size){300, 400}));
    eventually(light(desktop, .5, .5) > 10);

    desktop_do(desktop, "key f");
    eventually(size_equal(desktop_window_size(desktop), (Size){1280, 800}));
    Display *display = desktop->display;
    Window other = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 40, 40, 0, 0, 0);
    XMapWindow(display, other);
    XSync(display, False);
    desktop_do(desktop, "windowactivate --sync %lu", other);
    eventually(desktop_is_still(desktop));
    assert_int_equal(desktop_window_size(desktop).width, 1280); // not minimised
    assert_between(light(desktop, .5, .5), 10, 765);
    XDestroyWindow(display, other);
    XSync(display, False);

    desktop_do(desktop, "windowactivate --sync @ key Escape");
    eventually(size_equal(desktop_window_size(desktop), (Size){300, 400}));
    desktop_quit(desktop);
}

TEST(a_minimised_window_costs_nothing_and_still_heeds_sigterm) {
    Desktop *desktop = *state;
    desktop_start(desktop, "");
    desktop_do(desktop, "windowminimize @");
    eventually(desktop_load(desktop) < .01);
    g_subprocess_send_signal(desktop->program, SIGTERM);
    assert_int_equal(desktop_wait(desktop), 0);
}

TEST(s_saves_pictures_and_says_where) {
    Desktop *desktop = *state;
    desktop_start(desktop, "");
    desktop_do(desktop, "key s");
    eventually(home_file_has(desktop, "output", ".png\n"));
    desktop_quit(desktop);

    g_autofree char *path = g_strchomp(home_read(desktop, "output"));
    assert_contains(path, "/Pictures/");
    g_autofree char *png = NULL;
    assert_true(g_file_get_contents(path, &png, NULL, NULL));
    assert_memory_equal(png + 16, "\0\0\1\xe0\0\0\1\x68", 8); // 480 by 360
}

TEST(a_take_plays_for_the_duration_and_can_be_recorded_again) {
    Desktop *desktop = *state;
    home_write(desktop, "typed", "0 pointer 0.2 0.5 attract\n0.2 set palette ember\n9 reset\n");
    desktop_spawn(desktop, NULL, "--replay typed --record again --duration 0.4");
    assert_int_equal(desktop_wait(desktop), 0);
    assert_true(home_file_has(desktop, "again", "pointer 0.2 0.5 attract"));
    assert_true(home_file_has(desktop, "again", "set palette ember"));
    assert_true(home_file_has(desktop, "again", "0.400000 wait"));
    assert_false(home_file_has(desktop, "again", " reset"));
}

TEST(the_autopilot_flies_in_a_take_only_when_asked_even_under_a_resting_mouse) {
    Desktop *desktop = *state;
    desktop_do(desktop, "mousemove 640 400");
    desktop_spawn(desktop, NULL, "--autopilot on --record take --duration 0.3");
    assert_int_equal(desktop_wait(desktop), 0);
    g_autofree char *take = home_read(desktop, "take");
    assert_contains(strstr(take, "\n0.2"), " orbit ");

    desktop_spawn(desktop, NULL, "--autopilot-delay 1 --record take --duration 1.3");
    assert_int_equal(desktop_wait(desktop), 0);
    assert_false(home_file_has(desktop, "take", " orbit "));
}

TEST(no_display_is_an_error) {
    Desktop *desktop = *state;
    desktop_spawn(desktop, "DISPLAY=", "");
    assert_int_equal(desktop_wait(desktop), 1);
    assert_true(home_file_has(desktop, "errors", "no display"));
}

TEST(an_old_driver_is_told_in_a_dialog) {
    Desktop *desktop = *state;
    desktop_spawn(desktop, "MESA_GL_VERSION_OVERRIDE=2.1", "");
    assert_int_equal(desktop_wait(desktop), 1);
    assert_true(home_file_has(desktop, "errors", "update the graphics driver"));
    eventually((desktop->window = desktop_find_window(desktop)));
    desktop_do(desktop, "windowactivate --sync @ key Return");
    eventually(!desktop_find_window(desktop));
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        desktop_test(a_drag_carries_light_to_where_there_was_none),
        desktop_test(a_pause_costs_nothing_and_survives_zoom_resize_and_full_screen),
        desktop_test(a_minimised_window_costs_nothing_and_still_heeds_sigterm),
        desktop_test(s_saves_pictures_and_says_where),
        desktop_test(a_take_plays_for_the_duration_and_can_be_recorded_again),
        desktop_test(the_autopilot_flies_in_a_take_only_when_asked_even_under_a_resting_mouse),
        desktop_test(no_display_is_an_error),
        desktop_test(an_old_driver_is_told_in_a_dialog),
    };
    return cmocka_run_group_tests(tests, desktop_setup, desktop_teardown);
}
