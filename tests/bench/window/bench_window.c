// The real window under Xvfb: what the panel costs, how soon a drag shows, and what a pause costs.
#include "window/desktop.h"

#include <stdio.h>

#define LOGGING "G_MESSAGES_DEBUG=curlfield"
#define FULL_SPEED "--size 1280x720 --fps 1000 "

// The window logs its mean frame each second. Once that has settled, the best is the least
// disturbed by other programs.
static void report(Desktop *desktop, const char *label, const char *arguments) {
    desktop_spawn(desktop, LOGGING, arguments);
    eventually((desktop->window = desktop_find_window(desktop)));
    desktop_do(desktop, "mousemove --window @ 900 10 click 1 sleep 8"); // dismisses the title
    desktop_quit(desktop);
    g_autofree char *log = home_read(desktop, "output");
    double best = INFINITY;
    int second = 0;
    for (char *line = log; (line = strstr(line, "frame_ms="));) {
        double milliseconds = g_ascii_strtod(strchr(line, '=') + 1, &line);
        if (++second > 4) best = fmin(best, milliseconds);
    }
    printf("%-14s %.1f ms a frame\n", label, best);
}

TEST(frames) {
    report(*state, "panel closed", FULL_SPEED "-n 100k --vsync off --panel off");
    report(*state, "panel open", FULL_SPEED "-n 100k --vsync off --panel on");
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
    for (gulong i = 0; i <= DRAGS; i++) { // the first one compiles shaders
        desktop_do(desktop, "mousemove --window @ 100 90 key c");
        eventually(desktop_look(desktop, .4, .4, .6, .6).hash == 0);
        g_usleep(i * G_USEC_PER_SEC / FPS / DRAGS); // at every phase of a frame
        gint64 start = g_get_monotonic_time();
        desktop_do(desktop, "mousedown 1 mousemove --window @ 140 90 mouseup 1");
        while (desktop_look(desktop, .4, .4, .6, .6).hash == 0) g_usleep(2000);
        if (i > 0) worst = fmax(worst, seconds_since(start) * FPS);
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
    desktop_start(desktop, "--panel on");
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
