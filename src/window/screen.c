#include "window/screen.h"

static GLuint timer_of_frame(const Screen *screen, unsigned frame) {
    return screen->timers[frame % SCREEN_TIMERS];
}

void screen_begin(Screen *screen, Size frame) {
    screen->frame = frame;
    screen->began = g_get_monotonic_time();
    if (!screen->timers[0]) glGenQueries(SCREEN_TIMERS, screen->timers);
    glBeginQuery(GL_TIME_ELAPSED, timer_of_frame(screen, screen->frames));
    // Intel's driver keeps timers in one queue and compute work in another, which would go first.
    glFlush();
}

void screen_receive(void *screen, const Texture *band, int top) {
    const Screen *self = screen;
    Size window = context_pixels(self->context);
    int above = self->frame.height - top, below = above - band->size.height; // from the bottom
    texture_target(self->gpu, band);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, band->size.width, band->size.height, 0,
                      below * window.height / self->frame.height, window.width,
                      above * window.height / self->frame.height, GL_COLOR_BUFFER_BIT,
                      size_equal(window, self->frame) ? GL_NEAREST : GL_LINEAR);
}

void screen_show(Screen *screen, void (*draw_over)(void)) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_over();
    glEndQuery(GL_TIME_ELAPSED);
    context_swap(screen->context);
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
    *screen = (Screen){0};
}
