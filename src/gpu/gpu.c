#include "gpu/gpu.h"

#include "base/os.h"
#include "gpu/program.h"

#include <math.h>

// A twentieth of the time after which Windows and Linux's AMD driver reset the GPU, in seconds.
static const double LONGEST_SUBMISSION = .1;

static size_t query(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (size_t)value;
}

Gpu *gpu_create(GLADloadfunc load, GError **error) {
    if (!gladLoadGL(load) || !GLAD_GL_VERSION_3_3) {
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED,
                    "OpenGL 3.3 is needed, but the graphics driver has %s; update the driver",

                    glGetString ? (const char *)glGetString(GL_VERSION) : "none");
        return NULL;
    }
    Gpu *gpu = g_new0(Gpu, 1);
    gpu->name = (const char *)glGetString(GL_RENDERER);
    bool is_software = strstr(gpu->name, "llvmpipe") || strstr(gpu->name, "softpipe");
    gpu->tuning = is_software ? &software_tuning : &hardware_tuning;
    gpu->submissions = (Submissions){.longest = is_software ? INFINITY : LONGEST_SUBMISSION,
                                     .clock = g_get_monotonic_time};
    gpu->can_compute = GLAD_GL_VERSION_4_3;
    gpu_choose_compute(gpu, gpu->can_compute);
    gpu->most_texels = query(GL_MAX_TEXTURE_BUFFER_SIZE);
    gpu->largest_block = gpu->has_compute ? query(GL_MAX_SHADER_STORAGE_BLOCK_SIZE) : 1U << 27;
    gpu->largest_texture = (int)query(GL_MAX_TEXTURE_SIZE);
    GLfloat point_sizes[2];
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes);
    gpu->largest_point = point_sizes[1];
    gpu->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, program_destroy);

    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    glGenFramebuffers(1, &gpu->framebuffer);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return gpu;
}

void gpu_choose_compute(Gpu *gpu, bool computes) {
    gpu->has_compute = computes;
    gpu->passes_by_compute = gpu->has_compute && !gpu->tuning->writes_images_slowly;
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu) return;
    g_hash_table_destroy(gpu->programs);
    glDeleteVertexArrays(1, &gpu->vertex_array);
    glDeleteFramebuffers(1, &gpu->framebuffer);
    g_clear_error(&gpu->failure);
    g_free(gpu);
}

void gpu_fail(Gpu *gpu, GError *failure) {
    if (gpu->failure)
        g_error_free(failure);
    else
        gpu->failure = failure;
}

bool gpu_note_error(Gpu *gpu) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        gpu_fail(gpu, g_error_new(CURLFIELD_ERROR, ERROR_FAILED,
                                  "%s ran out of memory; use fewer particles or a smaller size",
                                  gpu->name));
    else if (code != GL_NO_ERROR)
        gpu_fail(gpu, g_error_new(CURLFIELD_ERROR, ERROR_FAILED,
                                  "%s reported OpenGL error 0x%04x; try a newer driver", gpu->name,
                                  code));
    return code != GL_NO_ERROR;
}

bool gpu_check(Gpu *gpu, GError **error) {
    gpu_note_error(gpu);
    gpu->is_lost |= GLAD_GL_ARB_robustness && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
    if (gpu->is_lost) {
        g_clear_error(&gpu->failure); // which is only a consequence
        return error_fail(
            error,
            "the graphics driver reset %s; if that happens again, use fewer particles or update the driver",
            gpu->name);
    }
    if (!gpu->failure) return true;
    g_propagate_error(error, g_steal_pointer(&gpu->failure));
    return false;
}

void gpu_before(Gpu *gpu, GpuAccess access) {
    static const GLbitfield needs[] = {
        [GPU_DISPATCH] = GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                         GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
        [GPU_DRAW] = GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                     GL_FRAMEBUFFER_BARRIER_BIT,
        [GPU_TRANSFER] = GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                         GL_PIXEL_BUFFER_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT,
    };
    GLbitfield bits = gpu->unflushed & needs[access];
    if (bits) glMemoryBarrier(bits);
    gpu->unflushed &= ~bits;
}

// Drivers go on in the system's memory when their own is full, and an integrated GPU has little
// else. The rest of the system is left a quarter.
size_t gpu_free_bytes(const Gpu *gpu) {
    size_t shared = os_memory_bytes() / 4 * 3;
    GLint kibibytes[4] = {0}; // its own memory that is free and, from AMD, in [2] the shared
    if (!gpu->tuning->is_the_cpu && GLAD_GL_ATI_meminfo)
        glGetIntegerv(GL_VBO_FREE_MEMORY_ATI, kibibytes);
    else if (!gpu->tuning->is_the_cpu && GLAD_GL_NVX_gpu_memory_info)
        glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kibibytes);
    shared -= MIN(shared, gpu->bytes);
    if (kibibytes[2] > 0) shared = MIN(shared, (size_t)kibibytes[2] * 1024);
    return (size_t)MAX(kibibytes[0], 0) * 1024 + shared;
}

void gpu_end_stage(Gpu *gpu, const char *name) {
    GpuProfile *profile = gpu->profile;
    if (!profile) return;
    glFinish();
    int i = 0;
    while (i < profile->count && !g_str_equal(profile->stages[i].name, name)) i++;
    g_assert(i < GPU_MOST_STAGES);
    profile->count = MAX(profile->count, i + 1);
    gint64 now = g_get_monotonic_time();
    profile->stages[i].name = name;
    profile->stages[i].seconds += (double)(now - profile->mark) / G_USEC_PER_SEC;
    profile->mark = now;
}
