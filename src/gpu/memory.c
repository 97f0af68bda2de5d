#include "gpu/memory.h"

typedef struct {
    GLenum sized, channels;
    size_t texel_bytes;
    bool is_integer;
} Format;

static const Format *format_of(GLenum sized) {
    static const Format formats[] = {
        {GL_R8, GL_RED, 1, false},
        {GL_RGBA8, GL_RGBA, 4, false},
        {GL_SRGB8_ALPHA8, GL_RGBA, 4, false},
        {GL_RGBA16, GL_RGBA, 8, false},
        {GL_R16F, GL_RED, 2, false},
        {GL_RG16F, GL_RG, 4, false},
        {GL_RGBA16F, GL_RGBA, 8, false},
        {GL_R32F, GL_RED, 4, false},
        {GL_RG32F, GL_RG, 8, false},
        {GL_RGBA32F, GL_RGBA, 16, false},
        {GL_R32UI, GL_RED_INTEGER, 4, true},
        {GL_RG32UI, GL_RG_INTEGER, 8, true},
        {GL_RGBA32UI, GL_RGBA_INTEGER, 16, true},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 4, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].sized == sized) return &formats[i];
    g_assert_not_reached();
}

Buffer buffer_create(Gpu *gpu, size_t bytes, const void *data) {
    Buffer buffer = {.bytes = bytes};
    glGenBuffers(1, &buffer.id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    gpu->bytes += bytes;
    return buffer;
}

void buffer_destroy(Gpu *gpu, Buffer *buffer) {
    glDeleteBuffers(1, &buffer->id);
    gpu->bytes -= buffer->bytes;
    *buffer = (Buffer){0};
}

static void bind_for_transfer(Gpu *gpu, const Buffer *buffer) {
    gpu_before(gpu, GPU_TRANSFER);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
}

void buffer_read(Gpu *gpu, const Buffer *buffer, size_t offset, size_t bytes, void *into) {
    bind_for_transfer(gpu, buffer);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, into);
}

void buffer_write(Gpu *gpu, const Buffer *buffer, size_t offset, size_t bytes, const void *from) {
    bind_for_transfer(gpu, buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, from);
}

// Unit 0 is never given to a sampler, so editing a texture disturbs no program's inputs.
static void bind_for_editing(const Texture *texture) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(texture->target, texture->id);
}

Texture texture_create_3d(Gpu *gpu, GLenum format, Size size, int depth) {
    const Format *layout = format_of(format);
    Texture texture = {
        .target = depth > 1 ? GL_TEXTURE_3D : GL_TEXTURE_2D,
        .format = format,
        .size = size,
        .depth = depth,
        .bytes = layout->texel_bytes * (size_t)size.width * (size_t)size.height * (size_t)depth,
    };
    glGenTextures(1, &texture.id);
    bind_for_editing(&texture);
    GLenum type = layout->is_integer ? GL_UNSIGNED_INT : GL_FLOAT;
    if (depth > 1)
        glTexImage3D(texture.target, 0, (GLint)format, size.width, size.height, depth, 0,
                     layout->channels, type, NULL);
    else
        glTexImage2D(texture.target, 0, (GLint)format, size.width, size.height, 0, layout->channels,
                     type, NULL);
    texture.is_refused = gpu_note_error(gpu);
    GLint filter = layout->is_integer ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(texture.target, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(texture.target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(texture.target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(texture.target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(texture.target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(texture.target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    gpu->bytes += texture.bytes;
    return texture;
}

Texture texture_create(Gpu *gpu, GLenum format, Size size) {
    return texture_create_3d(gpu, format, size, 1);
}

Texture texture_of_buffer(const Buffer *buffer, GLenum format) {
    Texture texture = {.target = GL_TEXTURE_BUFFER, .format = format};
    glGenTextures(1, &texture.id);
    bind_for_editing(&texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer->id);
    return texture;
}

bool texture_ensure(Gpu *gpu, Texture *texture, GLenum format, Size size) {
    if (texture->format == format && size_equal(texture->size, size) && !texture->is_refused)
        return false;
    texture_destroy(gpu, texture);
    *texture = texture_create(gpu, format, size);
    return true;
}

void texture_drop_filter(const Texture *texture) {
    bind_for_editing(texture);
    glTexParameteri(texture->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(texture->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void texture_destroy(Gpu *gpu, Texture *texture) {
    glDeleteTextures(1, &texture->id);
    gpu->bytes -= texture->bytes;
    *texture = (Texture){0};
}

void texture_clear(Gpu *gpu, const Texture *texture) {
    texture_target(gpu, texture);
    if (format_of(texture->format)->is_integer)
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    else
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

void texture_read(Gpu *gpu, const Texture *texture, GLenum type, void *into) {
    gpu_before(gpu, GPU_TRANSFER);
    bind_for_editing(texture);
    glGetTexImage(texture->target, 0, format_of(texture->format)->channels, type, into);
}

void texture_write(Gpu *gpu, const Texture *texture, GLenum type, const void *from) {
    gpu_before(gpu, GPU_TRANSFER);
    bind_for_editing(texture);
    GLenum channels = format_of(texture->format)->channels;
    Size size = texture->size;
    if (texture->depth > 1)
        glTexSubImage3D(texture->target, 0, 0, 0, 0, size.width, size.height, texture->depth,
                        channels, type, from);
    else
        glTexSubImage2D(texture->target, 0, 0, 0, size.width, size.height, channels, type, from);
}

void texture_target(Gpu *gpu, const Texture *texture) {
    gpu_before(gpu, GPU_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->id, 0);
    glViewport(0, 0, texture->size.width, texture->size.height);
}
