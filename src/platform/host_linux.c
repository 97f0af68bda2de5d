#include "platform/host.h"

#include <SDL.h>
#include <SDL_syswm.h>

// Loaded on demand, so that the program itself does not need X11.
static void *xlib;
#define XLIB(name) ((__typeof__(name) *)SDL_LoadFunction(xlib, #name))

static SDL_SysWMinfo native_window(SDL_Window *window) {
    SDL_SysWMinfo native = {0};
    SDL_VERSION(&native.version);
    SDL_GetWindowWMInfo(window, &native);
    return native;
}

// The host may go at any moment and take our window with it, for which Xlib would end the program.
static int ignore_error(Display *display G_GNUC_UNUSED, XErrorEvent *error G_GNUC_UNUSED) {
    return 0;
}

void host_prepare(void) {
    SDL_SetHint("SDL_VIDEODRIVER", "x11");
    if (!xlib) xlib = SDL_LoadObject("libX11.so.6");
    if (xlib) XLIB(XSetErrorHandler)(ignore_error);
}

bool host_enter(SDL_Window *window, guint32 host, GError **error) {
    SDL_SysWMinfo native = native_window(window);
    if (!xlib || native.subsystem != SDL_SYSWM_X11)
        return error_fail(error, "only X11 lets a program draw in another's window");
    Display *display = native.info.x11.display;
    XLIB(XSelectInput)(display, native.info.x11.window, StructureNotifyMask | ExposureMask);
    XLIB(XReparentWindow)(display, native.info.x11.window, host, 0, 0);
    return host_follow(window, host) ||
           error_fail(error, "there is no window %#x to draw in", host);
}

bool host_follow(SDL_Window *window, guint32 host) {
    SDL_SysWMinfo native = native_window(window);
    XWindowAttributes wanted;
    if (!XLIB(XGetWindowAttributes)(native.info.x11.display, host, &wanted)) {
        // Our window has gone with it, and on closing SDL would wait for ever to hear that.
        XEvent news = {.xunmap = {.type = UnmapNotify,
                                  .display = native.info.x11.display,
                                  .event = native.info.x11.window,
                                  .window = native.info.x11.window}};
        XLIB(XPutBackEvent)(native.info.x11.display, &news);
        return false;
    }
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    if (width != wanted.width || height != wanted.height)
        SDL_SetWindowSize(window, wanted.width, wanted.height);
    return true;
}
