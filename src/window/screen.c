#include "window/screen.h"

#include <math.h>

SDL_Rect screen_fit(Size window, float covered, Size picture) {
    int room = window.width - (int)(covered * (float)window.width);
    double scale = fmin((double)room / picture.width, (double)window.height / picture.height);
    int width = MAX((int)lround(picture.width * scale), 1),
        height = MAX((int)lround(picture.height * scale), 1);
    return (SDL_Rect){window.width - (room + width) / 2, (window.height - height) / 2, width,
                      height};
}

static void prepare_whole(Screen *screen) {
    if (!screen->projector || !screen->projector->window) {
        texture_destroy(screen->gpu, &screen->whole);
        return;
    }
    texture_ensure(screen->gpu, &screen->whole, GL_RGBA8, screen->frame);
    if (!screen->framebuffer) glGenFramebuffers(1, &screen->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, screen->whole.id, 0);
}

static void prepare_window(Screen *screen) {
    // Waiting for both displays would halve the rate.
    bool waits = screen->has_vsync && !screen->whole.id;
    if (!screen->has_interval || screen->waits != waits) SDL_GL_SetSwapInterval(waits);
    screen->has_interval = true;
    screen->waits = waits;
    if (size_equal((Size){screen->place.w, screen->place.h}, context_pixels(screen->context)))
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){.13F, .135F, .16F, 1});
}

static GLuint timer_of_frame(const Screen *screen, unsigned frame) {
    return screen->timers[frame % SCREEN_TIMERS];
}

void screen_begin(Screen *screen, Size frame, SDL_Rect place) {
    screen->frame = frame;
    screen->place = place;
    prepare_whole(screen);
    prepare_window(screen);
    screen->began = g_get_monotonic_time();
    if (!screen->timers[0]) glGenQueries(SCREEN_TIMERS, screen->timers);
    glBeginQuery(GL_TIME_ELAPSED, timer_of_frame(screen, screen->frames));
    // Intel's driver keeps timers in one queue and compute work in another, which would go first.
    glFlush();
}

// Copies the band to its part of `place`, which counts from the bottom.
static void blit(const Screen *screen, Size band, int top, GLuint framebuffer, SDL_Rect place) {
    Size frame = screen->frame;
    int above = frame.height - top, below = above - band.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, band.width, band.height, place.x,
                      place.y + below * place.h / frame.height, place.x + place.w,
                      place.y + above * place.h / frame.height, GL_COLOR_BUFFER_BIT,
                      size_equal((Size){place.w, place.h}, frame) ? GL_NEAREST : GL_LINEAR);
}

void screen_receive(void *screen, const Texture *band, int top) {
    const Screen *self = screen;
    SDL_Rect place = self->place;
    place.y = context_pixels(self->context).height - place.y - place.h;
    texture_target(self->gpu, band);
    blit(self, band->size, top, 0, place);
    if (self->whole.id)
        blit(self, band->size, top, self->framebuffer,
             (SDL_Rect){0, 0, self->frame.width, self->frame.height});
}

void screen_show(Screen *screen, void (*draw_over)(void)) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_over();
    glEndQuery(GL_TIME_ELAPSED);
    if (!screen->whole.id || !context_is_hidden(screen->context)) context_swap(screen->context);
    if (screen->whole.id) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
        projector_show(screen->projector, screen->context, screen->frame, screen->has_vsync);
    }
    screen->frames++;
    if (screen->gpu->tuning->is_the_cpu) {
        // All of its work, the copy to the display too, is over when the swap returns.
        screen->cost = (double)(g_get_monotonic_time() - screen->began) / G_USEC_PER_SEC;
    } else if (screen->frames >= SCREEN_TIMERS) {
        // Waiting for the oldest timer also keeps the GPU from falling far behind the pointer.
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(timer_of_frame(screen, screen->frames), GL_QUERY_RESULT,
                              &nanoseconds);
        screen->cost = (double)nanoseconds * 1e-9;
    }
}

void screen_clear(Screen *screen) {
    if (screen->timers[0]) glDeleteQueries(SCREEN_TIMERS, screen->timers);
    if (screen->framebuffer) glDeleteFramebuffers(1, &screen->framebuffer);
    if (screen->whole.id) texture_destroy(screen->gpu, &screen->whole);
    *screen = (Screen){0};
}
