// The OpenGL context as the rest of the program sees it: limits, failures, barriers and timing.
//
// GPU work does not return errors. The first failure (a shader that the driver rejects, memory that
// runs out) is kept, work that depends on it does nothing, and gpu_check reports it.
#pragma once

#include "base/error.h"
#include "gpu/slices.h"
#include "gpu/tuning.h"

#include <glad/gl.h>

typedef struct Program Program;

enum { GPU_MOST_STAGES = 16 };

// Where the time of profiled work went.
typedef struct {
    int count;
    struct {
        const char *name;
        double seconds;
    } stages[GPU_MOST_STAGES];
    gint64 mark; // when the last stage ended, in microseconds
} GpuProfile;

typedef struct {
    const char *name;
    const GpuTuning *tuning;
    bool can_compute;       // the driver has OpenGL 4.3
    bool has_compute;       // false on the feedback back end
    bool passes_by_compute; // else image passes are fragment shaders
    size_t largest_block;   // bytes in one storage block
    size_t most_texels;     // in one buffer texture
    int largest_texture;    // pixels a side
    float largest_point;    // pixels across
    size_t bytes;           // in live buffers and textures
    GpuProfile *profile;    // set it to time stages; NULL costs nothing
    bool is_lost;           // the driver has reset the GPU, and this context will never work again
    Submissions submissions;

    // Private to src/gpu.
    GError *failure;
    GHashTable *programs;
    Program *program;
    GLuint vertex_array, framebuffer;
    GLbitfield unflushed;
} Gpu;

// What is about to touch memory that a compute shader may have written.
typedef enum { GPU_DISPATCH, GPU_DRAW, GPU_TRANSFER } GpuAccess;

// Adopts the current context. Fails on a driver that is too old.
Gpu *gpu_create(GLADloadfunc load, GError **error);
void gpu_destroy(Gpu *gpu);

// Switches the back end. It starts as compute wherever `can_compute`.
void gpu_choose_compute(Gpu *gpu, bool computes);

// Reports and forgets the first failure or OpenGL error since the last call.
bool gpu_check(Gpu *gpu, GError **error);

// Keeps `failure`, which it takes over, for gpu_check.
void gpu_fail(Gpu *gpu, GError *failure);

// Keeps OpenGL's error for gpu_check. True if there was one.
bool gpu_note_error(Gpu *gpu);

// Issues the barrier that `access` needs, if any. The functions of src/gpu call it themselves.
void gpu_before(Gpu *gpu, GpuAccess access);

// More bytes than this cannot be had. Whether fewer can is known only by asking for them.
size_t gpu_free_bytes(const Gpu *gpu);

// While profiling, waits for the GPU and adds the time since the last call to stage `name`.
void gpu_end_stage(Gpu *gpu, const char *name);
