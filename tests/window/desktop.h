// A desktop of the tests' own, with Xvfb and a window manager, on which the real program runs and
// xdotool plays the user. Nothing here sleeps for a result: tests poll for it with `eventually`.
#pragma once

#include "base/size.h"
#include "platform/child.h"
#include "support/test.h"

#include <X11/Xlib.h>
#include <gio/gio.h>

typedef struct {
    Child *server, *manager;
    const char *executable; // in the build folder; NULL is curlfield
    GSubprocess *program;
    Display *display;
    Window window; // the program's
    char *home;    // new for each test, and the program's working folder
} Desktop;

// For the group, and for each test.
int desktop_setup(void **state);
int desktop_setup_with(void **state, const char *server); // which prints its display's number
int desktop_teardown(void **state);
int home_setup(void **state);
int home_teardown(void **state);
#define desktop_test(test) cmocka_unit_test_setup_teardown(test, home_setup, home_teardown)

// Fails if `condition` has not come true within a minute.
#define eventually(condition)                                                                      \
    for (int tries = 0; !(condition); tries++)                                                     \
        if (g_usleep(50000), tries > 1200) fail_msg("never came true: %s", #condition)

// Starts the program on a small scene, with `arguments` as a shell would split them. `variable` is
// "NAME=VALUE" or NULL. Its errors go to "errors" in the home.
void desktop_spawn(Desktop *desktop, const char *variable, const char *arguments);

// That, and waits for its window to show a picture.
void desktop_start(Desktop *desktop, const char *arguments);

// Waits for the program to end, and returns its exit status.
int desktop_wait(Desktop *desktop);

// Sends Ctrl+Q, and asserts that the program ends well.
void desktop_quit(Desktop *desktop);

// Runs xdotool. "@" stands for the program's window.
void desktop_do(const Desktop *desktop, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A window of the program that is on screen, or None.
Window desktop_find_window(const Desktop *desktop);
Window desktop_find_titled(const Desktop *desktop, const char *title);
Size desktop_window_size(const Desktop *desktop);

// Of a part of the window, from 0 to 1 across it: the mean of each channel, from 0 to 255, and a
// hash of its pixels.
typedef struct {
    double red, green, blue;
    guint hash;
} Patch;
Patch desktop_look(const Desktop *desktop, double left, double top, double right, double bottom);

// Whether the picture stays the same for a moment, and the program's use of a core meanwhile.
bool desktop_is_still(const Desktop *desktop);
double desktop_load(const Desktop *desktop);

// Files in the home. Reading one that is missing gives "".
void home_write(const Desktop *desktop, const char *name, const char *text);
char *home_read(const Desktop *desktop, const char *name);
bool home_file_has(const Desktop *desktop, const char *name, const char *part);
