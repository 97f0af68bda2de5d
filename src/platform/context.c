#include "platform/context.h"

bool context_open_headless(Context *context, GError **error) {
    *context = (Context){0};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_fail(error, "cannot start SDL: %s", SDL_GetError());
    // 4.3 where the driver has it, else 3.3.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    context->window =
        SDL_CreateWindow("curlfield", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (context->window) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
        context->gl = SDL_GL_CreateContext(context->window);
    }
    if (context->window && !context->gl) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        context->gl = SDL_GL_CreateContext(context->window);
    }
    if (!context->gl)
        return error_fail(error,
                          "no usable OpenGL driver (%s); install or update the graphics driver",
                          SDL_GetError());
    return true;
}

void context_close(Context *context) {
    if (context->gl) SDL_GL_DeleteContext(context->gl);
    if (context->window) SDL_DestroyWindow(context->window);
    SDL_Quit();
    *context = (Context){0};
}

GlFunction context_find_function(const char *name) {
    return (GlFunction)SDL_GL_GetProcAddress(name);
}
