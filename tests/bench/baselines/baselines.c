// usage: bench_baselines COUNT
// Milliseconds a frame at 1920x1080, without image passes, for what curlfield is measured against:
//   textbook   curl by differences of Perlin noise, 32 bytes a particle, one-pixel points
//   published  analytic curl, 16 bytes, and two atomic adds in the same pass
//   floor      reading and writing 16 bytes
//   points     the drawing alone, as wide as curlfield's sprites
#include "gpu/program.h"
#include "platform/context.h"

#include <stdio.h>

static const Size frame = {1920, 1080};

typedef struct {
    Gpu *gpu;
    char *source;
    size_t count;
    GLuint points;
} Bench;

static void attach(const Bench *bench, GLuint program, GLenum engine, const char *defines) {
    const char *parts[] = {"#version 430\n", defines, "\n", bench->source};
    GLuint shader = glCreateShader(engine);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint compute_program(const Bench *bench, const char *name, bool seeds) {
    g_autofree char *defines =
        g_strdup_printf("#define %s\n%s", name, seeds ? "#define SEEDS" : "");
    GLuint program = glCreateProgram();
    attach(bench, program, GL_COMPUTE_SHADER, defines);
    glLinkProgram(program);
    return program;
}

static void run(const Bench *bench, GLuint step, float point_width) {
    if (step) {
        size_t groups = groups_for(bench->count, 256), rows = groups_for(groups, 32768);
        glUseProgram(step);
        glUniform1ui(0, (GLuint)bench->count);
        glDispatchCompute((GLuint)groups_for(groups, rows), (GLuint)rows, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    }
    if (point_width > 0) {
        glUseProgram(bench->points);
        glUniform1f(0, point_width);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, (GLsizei)bench->count);
    }
    glFinish();
}

static int by_value(const void *a, const void *b) {
    return (int)(*(const gint64 *)a - *(const gint64 *)b);
}

static void report(const Bench *bench, const char *label, const char *name, bool steps,
                   float point_width) {
    run(bench, compute_program(bench, name, true), 0);
    GLuint step = steps ? compute_program(bench, name, false) : 0;
    gint64 times[7];
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        gint64 start = g_get_monotonic_time();
        run(bench, step, point_width);
        times[i] = g_get_monotonic_time() - start;
    }
    qsort(times, G_N_ELEMENTS(times), sizeof *times, by_value);
    printf("%s %.3f\n", label, (double)times[3] / 1000);
}

static bool measure(Bench *bench, GError **error) {
    Gpu *gpu = bench->gpu;
    if (!gpu->has_compute || bench->count < 1 || bench->count > gpu->largest_block / 16)
        return error_fail(error,
                          "the baselines need OpenGL 4.3, and a count that fits one storage block");
    size_t sizes[] = {bench->count * 16, bench->count * 16,
                      (size_t)frame.width * (size_t)frame.height * 8};
    for (GLuint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Buffer buffer = buffer_create(gpu, sizes[i], NULL);
        gpu_set_storage(i, &buffer);
        if (i == 0) glBindBuffer(GL_ARRAY_BUFFER, buffer.id);
    }
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    Texture target = texture_create(gpu, GL_RGBA16F, frame);
    texture_target(gpu, &target);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    bench->points = glCreateProgram();
    attach(bench, bench->points, GL_VERTEX_SHADER, "#define POINTS_VERTEX");
    attach(bench, bench->points, GL_FRAGMENT_SHADER, "#define POINTS_FRAGMENT");
    glLinkProgram(bench->points);

    report(bench, "textbook", "TEXTBOOK", true, 1);
    report(bench, "published", "PUBLISHED", true, 0);
    report(bench, "floor", "FLOOR", true, 0);
    report(bench, "points", "TEXTBOOK", false, 2.5f);
    return gpu_check(gpu, error);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_path_get_dirname(argv[0]);
    g_autofree char *path = g_build_filename(folder, "baselines.glsl", NULL);
    Context context = {0};
    Bench bench = {.count = argc == 2 ? (size_t)g_ascii_strtod(argv[1], NULL) : 0};
    if (g_file_get_contents(path, &bench.source, NULL, &error) &&
        context_open_headless(&context, &error))
        bench.gpu = gpu_create(context_find_function, &error);
    if (!bench.gpu || !measure(&bench, &error))
        fprintf(stderr, "bench_baselines: %s\n", error->message);
    gpu_destroy(bench.gpu);
    context_close(&context);
    g_free(bench.source);
    return error != NULL;
}
