#include "platform/projector.h"

#include <glad/gl.h>

static void close_window(Projector *projector) {
    if (projector->window) SDL_DestroyWindow(g_steal_pointer(&projector->window));
}

void projector_choose(Projector *projector, int display) {
    close_window(projector);
    *projector = (Projector){.is_wanted = display >= 0, .display = display};
}

static void move_off(const Context *context, int display) {
    bool is_fullscreen = context_is_fullscreen(context);
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display == 0 ? 1U : 0U);
    context_set_fullscreen(context, false);
    SDL_SetWindowPosition(context->window, centre, centre);
    context_set_fullscreen(context, is_fullscreen);
}

static void open_window(Projector *projector, const Context *context) {
    SDL_Rect place = projector->bounds;
    projector->window =
        SDL_CreateWindow("curlfield projector", place.x, place.y, place.w, place.h,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_BORDERLESS |
                             SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_ALWAYS_ON_TOP);
    projector->swap_interval = -1;
    SDL_RaiseWindow(context->window); // it keeps the keyboard
}

ProjectorNews projector_tend(Projector *projector, const Context *context) {
    if (!projector->is_wanted || g_get_monotonic_time() < projector->next_look)
        return PROJECTOR_SAME;
    projector->next_look = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    bool was_open = projector->window;
    SDL_Rect bounds = {0};
    bool is_there =
        SDL_GetNumVideoDisplays() > 1 && SDL_GetDisplayBounds(projector->display, &bounds) == 0;
    // When a display goes, the desktop moves its windows to another.
    bool has_strayed =
        was_open && SDL_GetWindowDisplayIndex(projector->window) != projector->display;
    if (!is_there || has_strayed || !SDL_RectEquals(&bounds, &projector->bounds))
        close_window(projector);
    projector->bounds = bounds;
    if (is_there && SDL_GetWindowDisplayIndex(context->window) == projector->display)
        move_off(context, projector->display);
    if (is_there && !projector->window) open_window(projector, context);
    if (projector->window) {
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
        Size pixels = projector->pixels;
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
