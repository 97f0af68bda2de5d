#include "window/messages.h"

#include "cli/help.h"

#include <stdio.h>

void window_say(Window *window, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ui_say(window->ui, text, false);
}

void window_say_saved(Window *window, const char *what, const char *path) {
    window_say(window, "Saved %s as %s", what, path);
    puts(path);
    fflush(stdout);
}

void window_report(Window *window, const GError *error) {
    if (!error) return;
    help_complain(error->message);
    ui_say(window->ui, error->message, !g_error_matches(error, CURLFIELD_ERROR, ERROR_NOTICE));
}

void window_announce_projector(Window *window) {
    const Projector *projector = &window->projector;
    g_autoptr(GError) notice =
        projector->window
            ? notice_new("the projector is on display %d", projector->display)
            : notice_new(
                  "waiting for display %d; the projector needs a second display that extends the desktop",
                  projector->display);
    window_report(window, notice);
}
