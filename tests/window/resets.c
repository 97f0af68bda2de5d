// Linked into a copy of curlfield, whose driver then reports a reset of the GPU on SIGUSR1.
#include <glad/gl.h>
#include <signal.h>
#include <stddef.h>

static GLenum GLAD_API_PTR report_reset(void) {
    return GL_INNOCENT_CONTEXT_RESET_ARB;
}

// A new context loads the real function again.
static void reset(int number) {
    (void)number;
    glad_glGetGraphicsResetStatusARB = report_reset;
}

__attribute__((constructor)) static void listen_for_resets(void) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = reset}, NULL);
}
