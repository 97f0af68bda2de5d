// Buffers and textures, counted in `gpu->bytes`. A zeroed one is empty and safe to destroy.
#pragma once

#include "base/size.h"
#include "gpu/gpu.h"

typedef struct {
    GLuint id;
    size_t bytes;
} Buffer;

// Filtered linearly unless it holds integers, and clamped at its edges.
typedef struct {
    GLuint id;
    GLenum target, format;
    Size size;
    int depth;       // 1, but for a 3D texture
    bool is_refused; // it got no memory, which gpu_check tells
    size_t bytes;
} Texture;

// `data` may be NULL.
Buffer buffer_create(Gpu *gpu, size_t bytes, const void *data);
void buffer_destroy(Gpu *gpu, Buffer *buffer);

void buffer_read(Gpu *gpu, const Buffer *buffer, size_t offset, size_t bytes, void *into);
void buffer_write(Gpu *gpu, const Buffer *buffer, size_t offset, size_t bytes, const void *from);

// `format` is one of the sized formats that memory.c lists. The contents are undefined.
Texture texture_create(Gpu *gpu, GLenum format, Size size);
Texture texture_create_3d(Gpu *gpu, GLenum format, Size size, int depth);

// Shows `buffer`, which must outlive it, to shaders as a samplerBuffer.
Texture texture_of_buffer(const Buffer *buffer, GLenum format);

// Makes `texture` anew unless it has this format and size, and its memory. True if it did.
bool texture_ensure(Gpu *gpu, Texture *texture, GLenum format, Size size);

// From now on, sampling gives the nearest texel.
void texture_drop_filter(const Texture *texture);

void texture_destroy(Gpu *gpu, Texture *texture);
void texture_clear(Gpu *gpu, const Texture *texture);

// Whole textures, bottom row first, tightly packed, with channels of `type` (GL_FLOAT, ...).
void texture_read(Gpu *gpu, const Texture *texture, GLenum type, void *into);
void texture_write(Gpu *gpu, const Texture *texture, GLenum type, const void *from);

// Sends draws to the whole of a 2D texture, and reads of the framebuffer too.
void texture_target(Gpu *gpu, const Texture *texture);
