// The screensaver, inside a window that stands for xscreensaver's.
#include "window/desktop.h"

static void save_look(const Desktop *desktop, const char *name, const char *text) {
    g_autofree char *path = g_strdup_printf(".config/curlfield/presets/%s.ini", name);
    home_write(desktop, path, text);
}

static Window open_host(Desktop *desktop) {
    Display *display = desktop->display;
    desktop->window =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 200, 120, 0, 0, 0);
    XChangeWindowAttributes(display, desktop->window, CWOverrideRedirect,
                            &(XSetWindowAttributes){.override_redirect = True});
    XMapWindow(display, desktop->window);
    XSync(display, False);
    return desktop->window;
}

static Patch far_corner(const Desktop *desktop) {
    return desktop_look(desktop, .95, .95, 1, 1);
}

TEST(it_fills_its_host_with_the_saved_looks_in_turn_and_ends_with_it) {
    Desktop *desktop = *state;
    save_look(desktop, "red", "background = #a00000\n");
    save_look(desktop, "broken", "background = nonsense\n");
    save_look(desktop, "green", "background = #00a000\n");
    Window host = open_host(desktop);
    g_autofree char *variable = g_strdup_printf("XSCREENSAVER_WINDOW=%#lx", host);
    desktop_spawn(desktop, variable, "-root --cycle-time 3 --zoom 0.3");
    eventually(far_corner(desktop).red > 120);
    XResizeWindow(desktop->display, host, 320, 200);
    XSync(desktop->display, False);
    eventually(far_corner(desktop).green > 120);
    assert_int_equal(desktop_find_window(desktop), None);
    assert_true(home_file_has(desktop, "errors", "broken.ini"));

    XDestroyWindow(desktop->display, host);
    XSync(desktop->display, False);
    assert_int_equal(desktop_wait(desktop), 0);
    assert_false(home_file_has(desktop, ".config/curlfield/last.ini", "="));
}

TEST(with_no_saved_look_it_shows_the_last_one) {
    Desktop *desktop = *state;
    home_write(desktop, ".config/curlfield/last.ini", "background = #0000a0\n");
    g_autofree char *arguments =
        g_strdup_printf("--screensaver --zoom 0.3 -window-id %lu", open_host(desktop));
    desktop_spawn(desktop, NULL, arguments);
    eventually(far_corner(desktop).blue > 120);
    XDestroyWindow(desktop->display, desktop->window);
    XSync(desktop->display, False);
    assert_int_equal(desktop_wait(desktop), 0);
}

TEST(it_refuses_a_camera_a_microphone_and_a_host_that_is_not_there) {
    static const struct {
        const char *arguments, *words;
        int status;
    } cases[] = {{"--screensaver --hands camera", "opens no camera", 2},
                 {"--screensaver --audio mic", "or microphone", 2},
                 {"--screensaver --window-id x", "not the number of a window", 2},
                 {"--screensaver --window-id 0x7654321", "no window 0x7654321", 1}};
    Desktop *desktop = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        desktop_spawn(desktop, NULL, cases[i].arguments);
        assert_int_equal(desktop_wait(desktop), cases[i].status);
        assert_true(home_file_has(desktop, "errors", cases[i].words));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(it_fills_its_host_with_the_saved_looks_in_turn_and_ends_with_it),
        desktop_test(with_no_saved_look_it_shows_the_last_one),
        desktop_test(it_refuses_a_camera_a_microphone_and_a_host_that_is_not_there),
    };
    return cmocka_run_group_tests(tests, desktop_setup, desktop_teardown);
}
