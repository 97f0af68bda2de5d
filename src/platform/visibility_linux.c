#include "platform/visibility.h"

#include <SDL_loadso.h>
#include <SDL_syswm.h>
#include <glib.h>

// A window is unseen once a frame has waited this long. It still offers one now and then, in case
// the request never reached the compositor. In microseconds.
enum { PATIENCE = 1000000, REMINDER = 5000000 };

enum { SURFACE_FRAME = 3 }; // the request's number in wl_surface

struct Visibility {
    // Borrowed from SDL, so that the program itself does not need Wayland.
    void *library;
    void *(*request)(void *proxy, uint32_t number, const void *kind, ...);
    int (*listen)(void *proxy, const void *listener, void *context);
    void (*release)(void *proxy);
    const void *callback_kind;

    void *surface;
    void *callback; // until the compositor has shown a frame
    gint64 asked, swapped;
};

Visibility *visibility_create(SDL_Window *window) {
    SDL_SysWMinfo native = {0};
    SDL_VERSION(&native.version);
    if (!SDL_GetWindowWMInfo(window, &native) || native.subsystem != SDL_SYSWM_WAYLAND) return NULL;
    void *library = SDL_LoadObject("libwayland-client.so.0");
    if (!library) return NULL;
    Visibility *visibility = g_new(Visibility, 1);
    *visibility = (Visibility){
        .library = library,
        .request = SDL_LoadFunction(library, "wl_proxy_marshal_constructor"),
        .listen = SDL_LoadFunction(library, "wl_proxy_add_listener"),
        .release = SDL_LoadFunction(library, "wl_proxy_destroy"),
        .callback_kind = SDL_LoadFunction(library, "wl_callback_interface"),
        .surface = native.info.wl.surface,
    };
    return visibility;
}

void visibility_destroy(Visibility *visibility) {
    if (!visibility) return;
    if (visibility->callback) visibility->release(visibility->callback);
    SDL_UnloadObject(visibility->library);
    g_free(visibility);
}

// SDL's wait for events calls it.
static void frame_shown(void *context, void *callback, uint32_t time G_GNUC_UNUSED) {
    Visibility *visibility = context;
    visibility->release(callback);
    visibility->callback = NULL;
}

void visibility_before_swap(Visibility *visibility) {
    static void (*const listener[])(void *, void *, uint32_t) = {frame_shown};
    if (!visibility) return;
    visibility->swapped = g_get_monotonic_time();
    if (visibility->callback) return;
    visibility->asked = visibility->swapped;
    visibility->callback =
        visibility->request(visibility->surface, SURFACE_FRAME, visibility->callback_kind, NULL);
    if (visibility->callback) visibility->listen(visibility->callback, listener, visibility);
}

bool visibility_is_unseen(const Visibility *visibility) {
    gint64 now = g_get_monotonic_time();
    return visibility && visibility->callback && now > visibility->asked + PATIENCE &&
           now < visibility->swapped + REMINDER;
}
