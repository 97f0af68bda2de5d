// The real window under Xvfb: what the panel costs, how soon a drag shows, and what a pause costs.
#include "window/desktop.h"

#include <stdio.h>

#define LOGGING "G_MESSAGES_DEBUG=curlfield"
#define FULL_SPEED "--size 1280x720 --fps 1000 "

// Prints the last line that the window logs in `seconds`.
static void report(Desktop *desktop, const char *label, const char *arguments, gulong seconds) {
    desktop_spawn(desktop, LOGGING, arguments);
    g_usleep(seconds * G_USEC_PER_SEC);
    desktop_quit(desktop);
    g_autofree char *log = home_read(desktop, "output");
    printf("%-14s %s", label, g_strrstr(log, "frame_ms="));
}

TEST(frames) {
    report(*state, "panel closed", FULL_SPEED "-n 100k --vsync off --panel off", 5);
    report(*state, "panel open", FULL_SPEED "-n 100k --vsync off --panel on", 5);
}

static double seconds_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

// Slow frames make the delays of xdotool and X small beside one of them.
TEST(latency) {
    enum { FPS = 4, DRAGS = 12 };
    Desktop *desktop = *state;
    desktop_start(desktop,
                  "--scene fluid --fluid-view dye --background black --size 240x180 --fps 4");
    double worst = 0;
    for (gulong i = 0; i < DRAGS; i++) {
        desktop_do(desktop, "mousemove --window @ 100 90 key c");
        eventually(desktop_look(desktop, .4, .4, .6, .6).hash == 0);
        g_usleep(i * G_USEC_PER_SEC / FPS / DRAGS); // at every phase of a frame
        gint64 start = g_get_monotonic_time();
        desktop_do(desktop, "mousedown 1 mousemove --window @ 140 90 mouseup 1");
        while (desktop_look(desktop, .4, .4, .6, .6).hash == 0) g_usleep(2000);
        worst = fmax(worst, seconds_since(start) * FPS);
    }
    printf("drag to pixels %.2f frames at worst, of %d drags\n", worst, DRAGS);
    desktop_quit(desktop);
}

static void report_load(const Desktop *desktop, const char *label) {
    enum { SECONDS = 4 };
    eventually(desktop_load(desktop) < .05);
    double sum = 0;
    for (int i = 0; i < SECONDS; i++) sum += desktop_load(desktop);
    printf("%-14s %.2f%% of a core\n", label, 100 * sum / SECONDS);
}

TEST(rest) {
    Desktop *desktop = *state;
    desktop_start(desktop, FULL_SPEED "--panel on");
    desktop_do(desktop, "key space");
    report_load(desktop, "paused");
    desktop_do(desktop, "key space windowminimize @");
    report_load(desktop, "minimised");
    g_subprocess_send_signal(desktop->program, SIGTERM);
    desktop_wait(desktop);
}

int main(void) {
    const struct CMUnitTest parts[] = {desktop_test(frames), desktop_test(latency),
                                       desktop_test(rest)};
    return cmocka_run_group_tests(parts, desktop_setup, desktop_teardown);
}
