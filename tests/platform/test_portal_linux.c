// The file dialog, against a portal of the test's own on a bus of its own.
#include "platform/child.h"
#include "support/test.h"

#include <gio/gio.h>

#define HANDLE "/org/freedesktop/portal/desktop/request/test"

typedef struct {
    const char *response; // NULL: the portal quits instead
    char *asked;
} Portal;

static void open_file(GDBusConnection *bus, const char *sender, const char *object G_GNUC_UNUSED,
                      const char *face G_GNUC_UNUSED, const char *method G_GNUC_UNUSED,
                      GVariant *arguments, GDBusMethodInvocation *call, void *context) {
    Portal *portal = context;
    portal->asked = g_variant_print(arguments, false);
    // It may answer before it has named the request, and other requests have answers too.
    const char *answers[][2] = {{HANDLE "_other", "(uint32 0, {'uris': <['file:///other']>})"},
                                {HANDLE, portal->response}};
    for (int i = 0; i < 2 && portal->response; i++)
        g_dbus_connection_emit_signal(bus, sender, answers[i][0], "org.freedesktop.portal.Request",
                                      "Response", g_variant_new_parsed(answers[i][1], NULL), NULL);
    g_dbus_method_invocation_return_value(call, g_variant_new("(o)", HANDLE));
}

static GDBusConnection *serve(Portal *portal) {
    GDBusConnection *bus =
        g_dbus_connection_new_for_address_sync(g_getenv("DBUS_SESSION_BUS_ADDRESS"),
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, NULL);
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(
        "<node><interface name='org.freedesktop.portal.FileChooser'><method name='OpenFile'>"
        "<arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/>"
        "</method></interface></node>",
        NULL);
    g_dbus_connection_register_object(bus, "/org/freedesktop/portal/desktop", node->interfaces[0],
                                      &(GDBusInterfaceVTable){.method_call = open_file}, portal,
                                      NULL, NULL);
    g_variant_unref(g_dbus_connection_call_sync(
        bus, "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
        g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0), NULL, 0, -1, NULL, NULL));
    return bus;
}

// What the dialog printed, or its complaint. `portal` may be NULL.
static char *choose(const char *kind, Portal *portal) {
    g_autoptr(GDBusConnection) bus = portal ? serve(portal) : NULL;
    Child *dialog = child_start(
        (const char *[]){BINARY_DIR "/curlfield-dialog", kind, "It's <open>", NULL}, NULL);
    while (portal && !portal->asked) g_main_context_iteration(NULL, true);
    if (portal && !portal->response)
        g_dbus_connection_flush_sync(bus, NULL, NULL),
            g_dbus_connection_close_sync(bus, NULL, NULL);
    GString *text = g_string_new(NULL);
    for (char *line; (line = child_await_line(dialog)); g_free(line))
        g_string_append_printf(text, "[%s]", line);
    g_autoptr(GError) error = NULL;
    if (!child_finish(dialog, &error)) g_string_append(text, error->message);
    if (bus) g_dbus_connection_close_sync(bus, NULL, NULL);
    return g_string_free(text, false);
}

TEST(the_portal_gives_paths) {
    Portal portal = {"(uint32 0, {'uris': <['file:///a%20b/%C3%A9.png', 'file:///c.obj']>})", NULL};
    g_autofree char *chosen = choose("files", &portal), *asked = portal.asked;
    assert_string_equal(chosen, "[/a b/\xc3\xa9.png][/c.obj]");
    assert_string_equal(asked, "('', \"It's <open>\", {'multiple': <true>})");
}

TEST(cancelling_is_no_failure) {
    Portal portal = {"(uint32 1, @a{sv} {})", NULL};
    g_autofree char *chosen = choose("file", &portal), *asked = portal.asked;
    assert_string_equal(chosen, "");
    assert_contains(asked, "<false>");
}

TEST(with_no_dialog_it_says_what_to_install) {
    g_autofree char *without = choose("file", NULL);
    assert_contains(without, "needs xdg-desktop-portal or zenity");
    Portal quitter = {0};
    g_autofree char *after_quitting = choose("file", &quitter);
    g_free(quitter.asked);
    assert_string_equal(after_quitting, without);
}

int main(void) {
    g_autoptr(GTestDBus) daemon = g_test_dbus_new(G_TEST_DBUS_NONE);
    g_test_dbus_up(daemon);
    g_setenv("PATH", "/nonexistent", true); // no zenity
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_portal_gives_paths),
        cmocka_unit_test(cancelling_is_no_failure),
        cmocka_unit_test(with_no_dialog_it_says_what_to_install),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_test_dbus_down(daemon);
    return failures;
}
