#include "platform/context.h"

#include "platform/system.h"

#include <math.h>

// OpenGL 4.3 where the driver has it, else 3.3.
static bool open_gl(Context *context, SDL_Rect place, Uint32 flags, GError **error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    context->window = SDL_CreateWindow("curlfield", place.x, place.y, place.w, place.h,
                                       flags | SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    // The first choice hears of a reset of the GPU, where others would end or draw nothing.
    for (int choice = 0; choice < 4 && context->window && !context->gl; choice++) {
        bool is_robust = choice % 2 == 0;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, choice < 2 ? 4 : 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION,
                            is_robust ? SDL_GL_CONTEXT_RESET_LOSE_CONTEXT
                                      : SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
        context->gl = SDL_GL_CreateContext(context->window);
    }
    if (!context->gl)
        return error_fail(
            error,
            "no usable OpenGL driver, of version 3.3 or later (%s); install or update the graphics driver",
            SDL_GetError());
    return true;
}

bool context_open_headless(Context *context, GError **error) {
    *context = (Context){0};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    system_choose_video(true);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_fail(error, "cannot start SDL: %s", SDL_GetError());
    return open_gl(context, (SDL_Rect){0, 0, 16, 16}, 0, error);
}

// Where there is no display, SDL falls back to a driver whose windows nobody can see.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && !g_str_equal(driver, "offscreen") && !g_str_equal(driver, "dummy");
}

// The largest 16:9 that takes four fifths of the display. Full screen starts with all of it, since
// a kiosk may have no window manager to enlarge it.
static Size size_to_suit(const WindowParams *params) {
    SDL_Rect bounds = {.w = 1600, .h = 900};
    SDL_GetDisplayBounds(params->display, &bounds);
    if (params->fullscreen) return (Size){bounds.w, bounds.h};
    int unit = MAX(MIN(bounds.w / 16, bounds.h / 9) * 4 / 5, 10);
    return (Size){16 * unit, 9 * unit};
}

bool context_open_window(Context *context, const WindowParams *params, GError **error) {
    *context = (Context){0};
    SDL_SetHint(SDL_HINT_APP_NAME, "curlfield");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0"); // a kiosk ignores that, but not a signal
    system_choose_video(false);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !has_display())
        return error_fail(
            error,
            "there is no display to open a window on; start from a desktop, or write a file with --output");
    int displays = SDL_GetNumVideoDisplays();
    if (params->display < 0 || params->display >= displays)
        return error_fail(error, "--display %d: there is no such display; the last is %d",
                          params->display, displays - 1);

    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    Size size = params->size.width ? params->size : size_to_suit(params);
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)params->display);
    if (!open_gl(context, (SDL_Rect){centre, centre, size.width, size.height},
                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error))
        return false;
    context->desktop_scale = system_desktop_scale(context->window);
    context->visibility = visibility_create(context->window);
    context_set_fullscreen(context, params->fullscreen);
    return true;
}

bool context_renew(Context *context, GError **error) {
    enum { MOST_TRIES = 20, PAUSE_MILLISECONDS = 250 }; // the driver may still be starting again
    SDL_GL_DeleteContext(context->gl);
    for (int tries = 0; tries < MOST_TRIES; tries++, SDL_Delay(PAUSE_MILLISECONDS)) {
        context->gl = SDL_GL_CreateContext(context->window);
        if (context->gl) return true;
    }
    return error_fail(error, "it did not come back (%s); start curlfield again", SDL_GetError());
}

void context_close(Context *context) {
    visibility_destroy(context->visibility);
    if (context->gl) SDL_GL_DeleteContext(context->gl);
    if (context->window) SDL_DestroyWindow(context->window);
    SDL_Quit();
    *context = (Context){0};
}

GlFunction context_find_function(const char *name) {
    return (GlFunction)SDL_GL_GetProcAddress(name);
}

Size context_pixels(const Context *context) {
    Size size;
    SDL_GL_GetDrawableSize(context->window, &size.width, &size.height);
    return (Size){MAX(size.width, 1), MAX(size.height, 1)};
}

float context_scale(const Context *context) {
    int units = 1;
    SDL_GetWindowSize(context->window, &units, NULL);
    float ratio = (float)context_pixels(context).width / (float)units;
    if (ratio > 1.1F) return roundf(ratio * 4) / 4;
    // On X11 a window unit is always a pixel. The desktop's setting tells, or else the density.
    if (context->desktop_scale > 0) return CLAMP(context->desktop_scale, 1, 4);
    float dpi = 96;
    int display = SDL_GetWindowDisplayIndex(context->window);
    SDL_GetDisplayDPI(display, NULL, &dpi, NULL);
    SDL_Rect bounds = {0};
    SDL_GetDisplayBounds(display, &bounds);
    float scale = fminf(roundf(dpi / 96 * 4) / 4, floorf((float)bounds.h / 720 * 4) / 4);
    return scale < 1.5F ? 1 : fminf(scale, 3);
}

double context_refresh_period(const Context *context) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(context->window), &mode);
    return 1. / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void context_swap(const Context *context) {
    visibility_before_swap(context->visibility);
    SDL_GL_SwapWindow(context->window);
}

bool context_is_hidden(const Context *context) {
    return SDL_GetWindowFlags(context->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED) ||
           visibility_is_unseen(context->visibility);
}

bool context_is_fullscreen(const Context *context) {
    return SDL_GetWindowFlags(context->window) & SDL_WINDOW_FULLSCREEN;
}

void context_set_fullscreen(const Context *context, bool fullscreen) {
    SDL_SetWindowFullscreen(context->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    // A show that fills the display keeps it awake; one in a window does not.
    if (fullscreen)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
}
