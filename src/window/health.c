#include "window/health.h"

#include <glad/gl.h>
#include <glib.h>

bool health_is_logged(void) {
    return !g_log_writer_default_would_drop(G_LOG_LEVEL_DEBUG, HEALTH_DOMAIN);
}

// OpenGL cannot list its objects. Their names are small numbers, up to about the next new one.
static int count(PFNGLGENBUFFERSPROC make, PFNGLDELETEBUFFERSPROC destroy,
                 PFNGLISBUFFERPROC exists) {
    GLuint next = 0;
    make(1, &next);
    destroy(1, &next);
    int found = 0;
    for (GLuint name = 1; name < next + 1000; name++) found += exists(name);
    return found;
}

int health_count_objects(void) {
    return count(glGenBuffers, glDeleteBuffers, glIsBuffer) +
           count(glGenTextures, glDeleteTextures, glIsTexture) +
           count(glGenFramebuffers, glDeleteFramebuffers, glIsFramebuffer) +
           count(glGenVertexArrays, glDeleteVertexArrays, glIsVertexArray) +
           count(glGenQueries, glDeleteQueries, glIsQuery);
}
