#include "platform/projector.h"

#include "platform/system.h"

#include <glad/gl.h>

static void close_window(Projector *projector) {
    if (projector->window) SDL_DestroyWindow(g_steal_pointer(&projector->window));
}

void projector_choose(Projector *projector, int display) {
    close_window(projector);
    *projector = (Projector){.is_wanted = display >= 0, .display = display};
}

// Returns the display that holds the middle of the main window.
static int find_displays(Displays *displays, SDL_Window *window) {
    displays->count = system_displays(window, displays->bounds, MOST_DISPLAYS);
    if (!displays->count) {
        displays->count = MIN(SDL_GetNumVideoDisplays(), MOST_DISPLAYS);
        for (int i = 0; i < displays->count; i++) SDL_GetDisplayBounds(i, &displays->bounds[i]);
        return SDL_GetWindowDisplayIndex(window);
    }
    SDL_Rect place;
    SDL_GetWindowPosition(window, &place.x, &place.y);
    SDL_GetWindowSize(window, &place.w, &place.h);
    SDL_Point middle = {place.x + place.w / 2, place.y + place.h / 2};
    for (int i = 0; i < displays->count; i++)
        if (SDL_PointInRect(&middle, &displays->bounds[i])) return i;
    return -1;
}

static void move_to(const Context *context, SDL_Rect display) {
    bool is_fullscreen = context_is_fullscreen(context);
    context_set_fullscreen(context, false);
    Size size;
    SDL_GetWindowSize(context->window, &size.width, &size.height);
    size = (Size){MIN(size.width, display.w), MIN(size.height, display.h)};
    SDL_SetWindowSize(context->window, size.width, size.height);
    SDL_SetWindowPosition(context->window, display.x + (display.w - size.width) / 2,
                          display.y + (display.h - size.height) / 2);
    context_set_fullscreen(context, is_fullscreen);
}

static void open_window(Projector *projector, const Context *context) {
    // SDL would put a full screen where it remembers the display to be.
    SDL_Rect place = projector->bounds, known = {0};
    SDL_GetDisplayBounds(projector->display, &known);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_BORDERLESS | SDL_WINDOW_ALLOW_HIGHDPI |
                   SDL_WINDOW_ALWAYS_ON_TOP |
                   (SDL_RectEquals(&place, &known) ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    projector->window =
        SDL_CreateWindow("curlfield projector", place.x, place.y, place.w, place.h, flags);
    projector->swap_interval = -1;
    SDL_RaiseWindow(context->window); // it keeps the keyboard
}

ProjectorNews projector_tend(Projector *projector, const Context *context) {
    if (g_get_monotonic_time() < projector->next_look) return PROJECTOR_SAME;
    projector->next_look = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    const Displays *displays = &projector->displays;
    int own = find_displays(&projector->displays, context->window), display = projector->display;
    bool was_open = projector->window;
    bool is_there = projector->is_wanted && displays->count > MAX(display, 1);
    if (!is_there || !SDL_RectEquals(&displays->bounds[display], &projector->bounds))
        close_window(projector);
    if (is_there) {
        projector->bounds = displays->bounds[display];
        if (own == display) move_to(context, displays->bounds[display == 0]);
        if (!projector->window) open_window(projector, context);
    }
    // A window that the desktop has pushed off a vanishing display has another size.
    Size size = {0};
    if (projector->window) SDL_GetWindowSize(projector->window, &size.width, &size.height);
    if (projector->window && size_equal(size, (Size){projector->bounds.w, projector->bounds.h})) {
        SDL_GL_GetDrawableSize(projector->window, &projector->pixels.width,
                               &projector->pixels.height);
        SDL_DisableScreenSaver();
    }
    if (was_open == (projector->window != NULL)) return PROJECTOR_SAME;
    return was_open ? PROJECTOR_WENT : PROJECTOR_CAME;
}

void projector_show(Projector *projector, const Context *context, Size size, bool has_vsync) {
    if (SDL_GL_MakeCurrent(projector->window, context->gl) == 0) {
        if (projector->swap_interval != has_vsync)
            SDL_GL_SetSwapInterval(projector->swap_interval = has_vsync);
        Size pixels;
        SDL_GL_GetDrawableSize(projector->window, &pixels.width, &pixels.height);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, pixels.width, pixels.height,
                          GL_COLOR_BUFFER_BIT, size_equal(size, pixels) ? GL_NEAREST : GL_LINEAR);
        SDL_GL_SwapWindow(projector->window);
    }
    SDL_GL_MakeCurrent(context->window, context->gl);
}

bool projector_owns(const Projector *projector, Uint32 window_id) {
    return projector->window && SDL_GetWindowID(projector->window) == window_id;
}
