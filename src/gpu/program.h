// Running shaders: choose a program, give it inputs by name, then dispatch, draw or run it.
//
//     gpu_use_pass(gpu, "render/bloom_down.glsl", NULL);
//     gpu_set_block(gpu, BloomParams, &params);
//     gpu_set_texture(gpu, "finer", &finer);
//     gpu_run_pass(gpu, &coarser);
//
// A program is compiled at its first use and kept. Inputs that it does not use are ignored.
#pragma once

#include "gpu/memory.h"
#include "gpu/source.h"

// Files under shaders/: `compute`, or `vertex` with `fragment` or with the output to capture.
typedef struct {
    const char *compute, *vertex, *fragment;
    const char *geometry; // optional
    const char *captured;
    SourceParts parts;
} ProgramParams;

// False if the program does not compile, which gpu_check then explains.
bool gpu_use(Gpu *gpu, const ProgramParams *params);

// Fills the uniform block that shaders/lib/shared.h declared as BLOCK(Type, ...).
#define gpu_set_block(gpu, Type, data)                                                             \
    gpu_set_block_bytes(gpu, Type##_instance, (const Type *){data}, sizeof(Type))
void gpu_set_block_bytes(Gpu *gpu, const char *prefix, const void *data, size_t bytes);

void gpu_set_texture(Gpu *gpu, const char *name, const Texture *texture);

// For compute shaders, which number these with layout(binding).
void gpu_set_storage(GLuint binding, const Buffer *buffer);
void gpu_set_image(GLuint binding, const Texture *texture);

// About how many samples or pixels each invocation of the program in use makes, if that can be
// many. Points, and the rows and instances of shaders that use lib/slice.glsl, are sliced by it.
void gpu_set_weight(Gpu *gpu, double weight);

// Work groups along each axis, 65,535 at most.
void gpu_dispatch(Gpu *gpu, size_t x, size_t y, size_t z);

// Enough groups for `count` invocations, in as many rows along Y as that takes.
void gpu_dispatch_rows(Gpu *gpu, size_t count, size_t group_size);

// Zeroes a multiple of 16 bytes. Afterwards, no particular program is in use.
void gpu_clear_storage(Gpu *gpu, const Buffer *buffer);

// Draws into the bound framebuffer.
void gpu_draw(Gpu *gpu, GLenum mode, size_t vertices, size_t instances);
void gpu_draw_points(Gpu *gpu, size_t first, size_t count);

// An image pass is a file that defines `vec4 pixel(ivec2 at)`. It runs as a compute or a fragment
// shader, whichever suits the GPU, over every pixel of a target that it must not read.
ProgramParams gpu_pass_program(const Gpu *gpu, const char *body);
void gpu_use_pass(Gpu *gpu, const char *body, const char *defines);
void gpu_run_pass(Gpu *gpu, const Texture *target);

// How many groups of `size` hold `count`.
static inline size_t groups_for(size_t count, size_t size) {
    return (count + size - 1) / size;
}

// For the table in Gpu.
void program_destroy(void *program);
