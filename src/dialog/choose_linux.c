// The desktop portal shows GNOME's or KDE's own dialog. Where there is none, zenity does.
#include "dialog/choose.h"

#include "platform/child.h"

#include <gio/gio.h>
#include <stdio.h>

#define PORTAL "org.freedesktop.portal.Desktop"

typedef enum { ANSWER_AWAITED = -1, ANSWER_CHOSEN, ANSWER_CANCELLED, ANSWER_FAILED } Answer;

typedef struct {
    const char *handle; // the portal's object for this request
    Answer answer;
} Request;

static void print_paths(GVariant *results) {
    g_autofree const char **uris = NULL;
    if (!g_variant_lookup(results, "uris", "^a&s", &uris)) return;
    for (const char **uri = uris; *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (path) puts(path);
    }
}

static void hear_response(GDBusConnection *bus G_GNUC_UNUSED, const char *sender G_GNUC_UNUSED,
                          const char *object, const char *face G_GNUC_UNUSED,
                          const char *signal G_GNUC_UNUSED, GVariant *arguments, void *context) {
    Request *request = context;
    if (!g_str_equal(object, request->handle)) return;
    guint32 response = 0;
    g_autoptr(GVariant) results = NULL;
    g_variant_get(arguments, "(u@a{sv})", &response, &results);
    if (response == ANSWER_CHOSEN) print_paths(results);
    // GTK's portal reports a dialog that was closed with Esc as a failure.
    request->answer = response == ANSWER_CHOSEN ? ANSWER_CHOSEN : ANSWER_CANCELLED;
}

static void hear_end(GDBusConnection *bus G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                     void *context) {
    Request *request = context;
    if (request->answer == ANSWER_AWAITED) request->answer = ANSWER_FAILED;
}

// The portal closes the dialog when this process ends.
static Answer ask_portal(const char *title, bool takes_several) {
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    if (!bus) return ANSWER_FAILED;
    Request request = {.answer = ANSWER_AWAITED};
    guint listener = g_dbus_connection_signal_subscribe(
        bus, PORTAL, "org.freedesktop.portal.Request", "Response", NULL, NULL,
        G_DBUS_SIGNAL_FLAGS_NONE, hear_response, &request, NULL);
    g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
        bus, PORTAL, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.FileChooser",
        "OpenFile", g_variant_new_parsed("('', %s, {'multiple': <%b>})", title, takes_several),
        G_VARIANT_TYPE("(o)"), G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
    if (reply) {
        g_variant_get(reply, "(&o)", &request.handle);
        guint watcher = g_bus_watch_name_on_connection(bus, PORTAL, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                                       NULL, hear_end, &request, NULL);
        while (request.answer == ANSWER_AWAITED) g_main_context_iteration(NULL, true);
        g_bus_unwatch_name(watcher);
    }
    g_dbus_connection_signal_unsubscribe(bus, listener);
    return reply ? request.answer : ANSWER_FAILED;
}

static bool ask_zenity(const char *title, bool takes_several) {
    const char *command[] = {"zenity",
                             "--file-selection",
                             "--separator=\n",
                             "--title",
                             title,
                             takes_several ? "--multiple" : NULL,
                             NULL};
    g_autoptr(Child) zenity = child_start(command, NULL);
    for (char *path; zenity && (path = child_await_line(zenity)); g_free(path)) puts(path);
    return zenity;
}

bool choose_files(const char *title, bool takes_several, GError **error) {
    return ask_portal(title, takes_several) != ANSWER_FAILED || ask_zenity(title, takes_several) ||
           error_fail(
               error,
               "the file dialog needs xdg-desktop-portal or zenity; install one, or drop files on the window");
}
