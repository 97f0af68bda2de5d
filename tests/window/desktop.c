#include "window/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <glib/gstdio.h>
#include <signal.h>

static Child *start_helper(const char *command, ChildEnding ending) {
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    g_autoptr(GError) error = NULL;
    Child *helper =
        child_start_with((const char *const *)words, (ChildOptions){.ending = ending}, &error);
    assert_no_error(error);
    return helper;
}

static void end_process(GSubprocess **process, int signal) {
    if (!*process) return;
    g_subprocess_send_signal(*process, signal);
    g_subprocess_wait(*process, NULL, NULL);
    g_clear_object(process);
}

// The windows that a property of the root lists. Free with XFree.
static Window *list_windows(Display *display, const char *property, unsigned long *count) {
    Atom type = None;
    int bits = 0;
    unsigned long rest = 0;
    unsigned char *windows = NULL;
    XGetWindowProperty(display, DefaultRootWindow(display), XInternAtom(display, property, False),
                       0, 16, False, XA_WINDOW, &type, &bits, count, &rest, &windows);
    return (Window *)windows;
}

static Window first_window(Display *display, const char *property) {
    unsigned long count = 0;
    Window *windows = list_windows(display, property, &count);
    Window first = count ? windows[0] : None;
    if (windows) XFree(windows);
    return first;
}

// A window may vanish or shrink between two requests.
static int ignore_error(Display *display G_GNUC_UNUSED, XErrorEvent *error G_GNUC_UNUSED) {
    return 0;
}

int desktop_setup(void **state) {
    return desktop_setup_with(state, "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp");
}

int desktop_setup_with(void **state, const char *server) {
    Desktop *desktop = *state = g_new0(Desktop, 1);
    desktop->server = start_helper(server, CHILD_IS_ASKED);
    g_autofree char *number = child_await_line(desktop->server);
    assert_non_null(number);
    g_autofree char *name = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", name, true);
    g_setenv("XDG_CACHE_HOME", BINARY_DIR "/tests/cache", true);
    g_setenv("GSETTINGS_BACKEND", "keyfile", true);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    const char *const foreign[] = {"WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_CONFIG_HOME",
                                   "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++) g_unsetenv(foreign[i]);
    desktop->display = XOpenDisplay(name);
    assert_non_null(desktop->display);
    XSetErrorHandler(ignore_error);
    desktop->manager =
        start_helper("openbox --sm-disable --config-file '" SOURCE_DIR "/tests/window/openbox.xml'",
                     CHILD_IS_KILLED);
    eventually(first_window(desktop->display, "_NET_SUPPORTING_WM_CHECK"));
    return 0;
}

int desktop_teardown(void **state) {
    Desktop *desktop = *state;
    child_destroy(desktop->manager);
    XCloseDisplay(desktop->display);
    child_destroy(desktop->server);
    g_free(desktop);
    return 0;
}

int home_setup(void **state) {
    Desktop *desktop = *state;
    desktop->home = g_dir_make_tmp("curlfield-home-XXXXXX", NULL);
    desktop_do(desktop, "mousemove 0 799");
    return 0;
}

int home_teardown(void **state) {
    Desktop *desktop = *state;
    g_autofree char *errors = home_read(desktop, "errors");
    if (desktop->program) print_error("The program was left running. Its errors: %s\n", errors);
    end_process(&desktop->program, SIGKILL);
    g_spawn_sync(NULL, (char *[]){"rm", "-rf", desktop->home, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    g_clear_pointer(&desktop->home, g_free);
    return 0;
}

void desktop_spawn(Desktop *desktop, const char *variable, const char *arguments) {
    g_autofree char *line = g_strconcat(
        "'" BINARY_DIR "/", desktop->executable ? desktop->executable : "curlfield",
        "' --size 480x360 -n 20k --fps 20 --auto-quality off --renderer splat ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    g_autofree char *errors = g_build_filename(desktop->home, "errors", NULL);
    g_autofree char *output = g_build_filename(desktop->home, "output", NULL);
    g_autofree char *path = g_strconcat(desktop->home, ":", g_getenv("PATH"), NULL);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, desktop->home);
    g_subprocess_launcher_setenv(launcher, "HOME", desktop->home, true);
    g_subprocess_launcher_setenv(launcher, "PATH", path, true);
    g_unlink(errors);
    g_unlink(output);
    g_subprocess_launcher_set_stderr_file_path(launcher, errors);
    g_subprocess_launcher_set_stdout_file_path(launcher, output);
    if (variable) {
        g_auto(GStrv) parts = g_strsplit(variable, "=", 2);
        g_subprocess_launcher_setenv(launcher, parts[0], parts[1], true);
    }
    eventually(!desktop_find_window(desktop)); // of the run before
    desktop->program = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, NULL);
    assert_non_null(desktop->program);
}

Window desktop_find_titled(const Desktop *desktop, const char *title) {
    unsigned long count = 0;
    Window *windows = list_windows(desktop->display, "_NET_CLIENT_LIST", &count), found = None;
    for (unsigned long i = 0; i < count && !found; i++) {
        XTextProperty name = {0};
        if (XGetWMName(desktop->display, windows[i], &name) &&
            g_strcmp0((char *)name.value, title) == 0)
            found = windows[i];
        if (name.value) XFree(name.value);
    }
    if (windows) XFree(windows);
    return found;
}

Window desktop_find_window(const Desktop *desktop) {
    return desktop_find_titled(desktop, "curlfield");
}

void desktop_start(Desktop *desktop, const char *arguments) {
    desktop_spawn(desktop, NULL, arguments);
    eventually((desktop->window = desktop_find_window(desktop)));
    eventually(first_window(desktop->display, "_NET_ACTIVE_WINDOW") == desktop->window);
    eventually(desktop_look(desktop, 0, 0, 1, 1).blue > 0);
}

int desktop_wait(Desktop *desktop) {
    eventually(!g_subprocess_get_identifier(desktop->program));
    g_autoptr(GSubprocess) program = g_steal_pointer(&desktop->program);
    g_subprocess_wait(program, NULL, NULL);
    assert_true(g_subprocess_get_if_exited(program));
    return g_subprocess_get_exit_status(program);
}

void desktop_quit(Desktop *desktop) {
    desktop_do(desktop, "key ctrl+q");
    int status = desktop_wait(desktop);
    g_autofree char *errors = home_read(desktop, "errors");
    if (status) fail_msg("exit status %d: %s", status, errors);
}

void desktop_do(const Desktop *desktop, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GString) line = g_string_new("xdotool ");
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    g_autofree char *window = g_strdup_printf("%lu", desktop->window);
    g_string_replace(line, "@", window, 0);
    int status = 0;
    assert_true(g_spawn_command_line_sync(line->str, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

Size desktop_window_size(const Desktop *desktop) {
    XWindowAttributes window = {0};
    XGetWindowAttributes(desktop->display, desktop->window, &window);
    return window.map_state == IsViewable ? (Size){window.width, window.height} : (Size){0};
}

Patch desktop_look(const Desktop *desktop, double left, double top, double right, double bottom) {
    Size size = desktop_window_size(desktop);
    int width = (int)((right - left) * size.width), height = (int)((bottom - top) * size.height);
    Patch patch = {0};
    XImage *image =
        XGetImage(desktop->display, desktop->window, (int)(left * size.width),
                  (int)(top * size.height), (unsigned)width, (unsigned)height, AllPlanes, ZPixmap);
    if (!image) return patch;
    double share = 1. / (width * height);
    for (int i = 0; i < width * height; i++) {
        guint pixel = (guint)XGetPixel(image, i % width, i / width);
        patch.red += share * (pixel >> 16 & 255);
        patch.green += share * (pixel >> 8 & 255);
        patch.blue += share * (pixel & 255);
        patch.hash = patch.hash * 31 + pixel;
    }
    XDestroyImage(image);
    return patch;
}

bool desktop_is_still(const Desktop *desktop) {
    guint before = desktop_look(desktop, 0, 0, 1, 1).hash;
    return desktop_load(desktop) < .01 && desktop_look(desktop, 0, 0, 1, 1).hash == before;
}

static double cpu_seconds(const Desktop *desktop) {
    clockid_t clock = 0;
    struct timespec time = {0};
    clock_getcpuclockid((pid_t)strtol(g_subprocess_get_identifier(desktop->program), NULL, 10),
                        &clock);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double desktop_load(const Desktop *desktop) {
    double before = cpu_seconds(desktop);
    g_usleep(G_USEC_PER_SEC);
    return cpu_seconds(desktop) - before;
}

void home_write(const Desktop *desktop, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(desktop->home, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
}

char *home_read(const Desktop *desktop, const char *name) {
    g_autofree char *path = g_build_filename(desktop->home, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

bool home_file_has(const Desktop *desktop, const char *name, const char *part) {
    g_autofree char *text = home_read(desktop, name);
    return strstr(text, part);
}
