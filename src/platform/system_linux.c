#include "platform/system.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/extensions/Xrandr.h>
#include <signal.h>
#include <unistd.h>

bool system_needs_alert(void) {
    bool has_display = g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
    bool has_terminal = isatty(STDIN_FILENO) || isatty(STDOUT_FILENO) || isatty(STDERR_FILENO);
    return has_display && !has_terminal;
}

void system_choose_video(bool is_headless) {
    // SDL before 2.0.22 has no such hint. It then draws outputs in a hidden window on the desktop.
    const char *driver = "SDL_VIDEODRIVER";
    if (is_headless) SDL_SetHintWithPriority(driver, "offscreen", SDL_HINT_OVERRIDE);
    // Without this folder there is no Wayland, and its library would say so beside our own error.
    if (!is_headless && !g_getenv("XDG_RUNTIME_DIR")) SDL_SetHint(driver, "x11,kmsdrm");
}

static bool gnome_is_still(void) {
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", true)
               : NULL;
    if (!schema) return false;
    g_autoptr(GSettings) desktop = g_settings_new_full(schema, NULL, NULL);
    return !g_settings_get_boolean(desktop, "enable-animations");
}

static bool kde_is_still(void) {
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "kdeglobals", NULL);
    g_autoptr(GKeyFile) desktop = g_key_file_new();
    g_key_file_load_from_file(desktop, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *factor = g_key_file_get_value(desktop, "KDE", "AnimationDurationFactor", NULL);
    return g_strcmp0(factor, "0") == 0;
}

bool system_prefers_reduced_motion(void) {
    return kde_is_still() || gnome_is_still();
}

// NULL under Wayland.
static Display *x11_of(SDL_Window *window) {
    SDL_SysWMinfo native = {0};
    SDL_VERSION(&native.version);
    bool is_x11 = SDL_GetWindowWMInfo(window, &native) && native.subsystem == SDL_SYSWM_X11;
    return is_x11 ? native.info.x11.display : NULL;
}

float system_desktop_scale(SDL_Window *window) {
    Display *display = x11_of(window);
    if (!display) return 0;
    // Borrowed from SDL, so that the program itself does not need X11.
    void *xlib = SDL_LoadObject("libX11.so.6");
    char *(*get_default)(Display *, const char *, const char *) =
        SDL_LoadFunction(xlib, "XGetDefault");
    const char *dpi = get_default ? get_default(display, "Xft", "dpi") : NULL;
    SDL_UnloadObject(xlib);
    return dpi ? (float)g_ascii_strtod(dpi, NULL) / 96 : 0;
}

int system_displays(SDL_Window *window, SDL_Rect *bounds, int most) {
    Display *display = x11_of(window);
    void *randr = display ? SDL_LoadObject("libXrandr.so.2") : NULL;
    if (!randr) return 0;
    XRRMonitorInfo *(*get)(Display *, Window, Bool, int *) =
        SDL_LoadFunction(randr, "XRRGetMonitors");
    void (*release)(XRRMonitorInfo *) = SDL_LoadFunction(randr, "XRRFreeMonitors");
    int count = 0;
    XRRMonitorInfo *all = get(display, DefaultRootWindow(display), True, &count);
    count = all ? MIN(count, most) : 0;
    for (int i = 0; i < count; i++)
        bounds[i] = (SDL_Rect){all[i].x, all[i].y, all[i].width, all[i].height};
    release(all);
    SDL_UnloadObject(randr);
    return count;
}

int system_process_id(void) {
    return getpid();
}

bool system_process_lives(int id) {
    return id > 0 && id != getpid() && kill(id, 0) == 0;
}
