#include "gpu/program.h"

#include "lib/pass.h"

// Drivers need offer no more textures. Blocks are only names, within one uniform buffer.
enum { MOST_TEXTURES = 16, MOST_INPUTS = 48, LONGEST_NAME = 48 };

// Well above what one frame uses. Settings combine into far more variants over a long run.
enum { MOST_PROGRAMS = 96 };

// A sampler and its unit, or a BLOCK and its offset in the uniform buffer.
typedef struct {
    char name[LONGEST_NAME];
    GLint place;
} Input;

typedef struct {
    int count;
    Input each[MOST_INPUTS];
} Inputs;

struct Program {
    GLuint id, uniforms;
    GLint uniform_bytes;
    gint64 last_use;
    Inputs blocks, samplers;
    GLint slice_first; // the uniform's location; -1 where the shader cannot be cut
    ProgramCost cost;
    double weight;
};

void program_destroy(void *program) {
    Program *self = program;
    glDeleteBuffers(1, &self->uniforms);
    glDeleteProgram(self->id);
    g_free(self);
}

// CURLFIELD_SHADER_DUMP names a folder that receives each shader as the driver gets it.
static void dump(GLenum stage, const ShaderSource *source) {
    const char *folder = g_getenv("CURLFIELD_SHADER_DUMP");
    if (!folder) return;
    const char *kind = stage == GL_COMPUTE_SHADER    ? "comp"
                       : stage == GL_VERTEX_SHADER   ? "vert"
                       : stage == GL_GEOMETRY_SHADER ? "geom"
                                                     : "frag";
    g_autofree char *path =
        g_strdup_printf("%s/%08x.%s", folder, g_str_hash(source->text->str), kind);
    g_autoptr(GString) text = g_string_new(source->text->str);
    for (unsigned i = 0; i < source->names->len; i++)
        g_string_append_printf(text, "// from %s\n", (const char *)source->names->pdata[i]);
    g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL);
}

static bool attach_unit(GLuint program, GLenum stage, const char *entry, const SourceParts *parts,
                        GError **error) {
    ShaderSource source = source_assemble(entry, stage == GL_COMPUTE_SHADER ? 430 : 330, parts);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const *)&source.text->str, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        dump(stage, &source);
        glAttachShader(program, shader);
    } else {
        char log[4096] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        g_autofree char *explanation = source_explain(&source, log);
        g_set_error_literal(error, CURLFIELD_ERROR, ERROR_FAILED, explanation);
    }
    glDeleteShader(shader);
    source_destroy(&source);
    return compiled;
}

static bool attach(GLuint program, GLenum stage, const char *entry, const SourceParts *parts,
                   GError **error) {
    if (!entry) return true;
    SourceParts users = {.user_name = parts->user_name, .user_text = parts->user_text};
    if (parts->user_text && !attach_unit(program, stage, "lib/user.glsl", &users, error))
        return false;
    return attach_unit(program, stage, entry, parts, error);
}

static bool build(GLuint program, const ProgramParams *params, GError **error) {
    if (!attach(program, GL_COMPUTE_SHADER, params->compute, &params->parts, error) ||
        !attach(program, GL_VERTEX_SHADER, params->vertex, &params->parts, error) ||
        !attach(program, GL_GEOMETRY_SHADER, params->geometry, &params->parts, error) ||
        !attach(program, GL_FRAGMENT_SHADER, params->fragment, &params->parts, error))
        return false;
    if (params->captured)
        glTransformFeedbackVaryings(program, 1, &params->captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    const char *name = params->compute ? params->compute : params->vertex;
    return error_fail(error, "%s: %s", params->parts.user_text ? params->parts.user_name : name,
                      g_strstrip(g_strdelimit(log, "\n", ' ')));
}

static bool is_sampler(GLenum type) {
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_3D:
    case GL_SAMPLER_BUFFER:
    case GL_UNSIGNED_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_3D:
    case GL_UNSIGNED_INT_SAMPLER_BUFFER: return true;
    default: return false;
    }
}

static Input *find(Inputs *inputs, const char *name) {
    for (int i = 0; i < inputs->count; i++)
        if (g_str_equal(inputs->each[i].name, name)) return &inputs->each[i];
    return NULL;
}

// Of several places under one name, keeps the lowest. False if there is no room.
static bool add_input(Inputs *inputs, const char *name, GLint place) {
    Input *input = find(inputs, name);
    if (!input) {
        if (inputs->count == MOST_INPUTS) return false;
        input = &inputs->each[inputs->count++];
        g_strlcpy(input->name, name, sizeof input->name);
        input->place = place;
    }
    input->place = MIN(input->place, place);
    return true;
}

// GLSL 3.30 has no layout(binding), so samplers are numbered here, from 1.
static bool find_inputs(Program *program, GError **error) {
    GLint count = 0;
    glUseProgram(program->id);
    program->slice_first = glGetUniformLocation(program->id, "slice_first");
    glGetProgramiv(program->id, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[LONGEST_NAME];
        GLint size = 0, offset = -1;
        GLenum type = 0;
        glGetActiveUniform(program->id, i, LONGEST_NAME, NULL, &size, &type, name);
        glGetActiveUniformsiv(program->id, 1, &i, GL_UNIFORM_OFFSET, &offset);
        char *dot = strchr(name, '.');
        bool fits = true;
        if (is_sampler(type)) {
            fits = add_input(&program->samplers, name, program->samplers.count + 1) &&
                   program->samplers.count <= MOST_TEXTURES;
            glUniform1i(glGetUniformLocation(program->id, name), program->samplers.count);
        } else if (dot && offset >= 0) {
            dot[1] = '\0';
            fits = add_input(&program->blocks, name, offset);
        }
        if (!fits)
            return error_fail(error,
                              "a shader may have %d textures and %d blocks; '%s' is one more",
                              MOST_TEXTURES, MOST_INPUTS, name);
    }
    if (!program->blocks.count) return true;
    glGetActiveUniformBlockiv(program->id, 0, GL_UNIFORM_BLOCK_DATA_SIZE, &program->uniform_bytes);
    glGenBuffers(1, &program->uniforms);
    glBindBuffer(GL_UNIFORM_BUFFER, program->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, program->uniform_bytes, NULL, GL_DYNAMIC_DRAW);
    return true;
}

static char *key_of(const ProgramParams *params) {
    const char *fields[] = {params->compute,       params->vertex,         params->geometry,
                            params->fragment,      params->parts.body,     params->parts.model,
                            params->parts.defines, params->parts.user_text};
    GString *key = g_string_sized_new(256);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_string_append_c(g_string_append(key, fields[i] ? fields[i] : ""), '\n');
    return g_string_free(key, false);
}

static void forget_stalest(Gpu *gpu) {
    GHashTableIter programs;
    g_hash_table_iter_init(&programs, gpu->programs);
    void *key = NULL, *stalest_key = NULL;
    gint64 stalest = G_MAXINT64;
    for (Program *program; g_hash_table_iter_next(&programs, &key, (void **)&program);)
        if (program->last_use < stalest) stalest = program->last_use, stalest_key = key;
    g_hash_table_remove(gpu->programs, stalest_key);
}

bool gpu_use(Gpu *gpu, const ProgramParams *params) {
    g_autofree char *key = key_of(params);
    gpu->program = g_hash_table_lookup(gpu->programs, key);
    if (!gpu->program) {
        if (g_hash_table_size(gpu->programs) >= MOST_PROGRAMS) forget_stalest(gpu);
        Program *program = g_new0(Program, 1);
        program->id = glCreateProgram();
        GError *failure = NULL;
        if (!build(program->id, params, &failure) || !find_inputs(program, &failure)) {
            gpu_fail(gpu, failure);
            program_destroy(program);
            return false;
        }
        gpu->program = program;
        g_hash_table_insert(gpu->programs, g_steal_pointer(&key), gpu->program);
    }
    gpu->program->last_use = g_get_monotonic_time();
    gpu->program->weight = 1;
    glUseProgram(gpu->program->id);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, gpu->program->uniforms);
    return true;
}

void gpu_set_block_bytes(Gpu *gpu, const char *prefix, const void *data, size_t bytes) {
    const Input *block = gpu->program ? find(&gpu->program->blocks, prefix) : NULL;
    if (!block) return;

    // With AVX, C pads a struct further than GLSL does.
    const Inputs *blocks = &gpu->program->blocks;
    GLint end = MIN(block->place + (GLint)bytes, gpu->program->uniform_bytes);
    for (int i = 0; i < blocks->count; i++)
        if (blocks->each[i].place > block->place) end = MIN(end, blocks->each[i].place);
    glBufferSubData(GL_UNIFORM_BUFFER, block->place, end - block->place, data);
}

void gpu_set_texture(Gpu *gpu, const char *name, const Texture *texture) {
    const Input *sampler = gpu->program ? find(&gpu->program->samplers, name) : NULL;
    if (!sampler || !texture->id) return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)sampler->place);
    glBindTexture(texture->target, texture->id);
}

void gpu_set_storage(GLuint binding, const Buffer *buffer) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->id);
}

void gpu_set_image(GLuint binding, const Texture *texture) {
    glBindImageTexture(binding, texture->id, 0, texture->depth > 1, 0, GL_READ_WRITE,
                       texture->format);
}

void gpu_set_weight(Gpu *gpu, double weight) {
    if (gpu->program) gpu->program->weight = MAX(weight, 1);
}

static Slice slices_of(Gpu *gpu, size_t items, size_t invocations_each) {
    return slice_work(&gpu->submissions, &gpu->program->cost, items,
                      gpu->program->weight * (double)invocations_each);
}

static void dispatch(Gpu *gpu, size_t x, size_t y, size_t z) {
    gpu_before(gpu, GPU_DISPATCH);
    glDispatchCompute((GLuint)x, (GLuint)y, (GLuint)z);
    gpu->unflushed = GL_ALL_BARRIER_BITS;
}

void gpu_dispatch(Gpu *gpu, size_t x, size_t y, size_t z) {
    enum { USUAL_GROUP_SIZE = 256 };
    if (!gpu->program) return;
    dispatch(gpu, x, y, z);
    submissions_add(&gpu->submissions,
                    gpu->program->weight * (double)(x * y * z * USUAL_GROUP_SIZE));
}

// Exactly that many if it is a power of two, and otherwise perhaps a few more.
static void dispatch_groups(Gpu *gpu, size_t groups) {
    enum { LONGEST_ROW = 32768 };
    size_t rows = groups_for(groups, LONGEST_ROW);
    dispatch(gpu, groups_for(groups, rows), rows, 1);
}

void gpu_dispatch_rows(Gpu *gpu, size_t count, size_t group_size) {
    if (!gpu->program || !count) return;
    size_t groups = groups_for(count, group_size);
    if (gpu->program->slice_first < 0) {
        dispatch_groups(gpu, groups);
        submissions_add(&gpu->submissions, gpu->program->weight * (double)count);
        return;
    }
    for (Slice slice = slices_of(gpu, groups, group_size); slice_next(&slice);) {
        glUniform1ui(gpu->program->slice_first, (GLuint)slice.first);
        dispatch_groups(gpu, slice.count);
    }
}

void gpu_clear_storage(Gpu *gpu, const Buffer *buffer) {
    gpu_set_storage(7, buffer);
    if (gpu->tuning->clears_quickly) {
        gpu_before(gpu, GPU_TRANSFER);
        glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                          NULL);
        return;
    }
    gpu_use(gpu, &(ProgramParams){.compute = "lib/clear.comp"});
    gpu_dispatch_rows(gpu, buffer->bytes / 16, CLEAR_GROUP_SIZE);
}

void gpu_draw(Gpu *gpu, GLenum mode, size_t vertices, size_t instances) {
    if (!gpu->program) return;
    gpu_before(gpu, GPU_DRAW);
    if (gpu->program->slice_first < 0) {
        glDrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)instances);
        return;
    }
    for (Slice slice = slices_of(gpu, instances, vertices); slice_next(&slice);) {
        glUniform1ui(gpu->program->slice_first, (GLuint)slice.first);
        glDrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)slice.count);
    }
}

void gpu_draw_points(Gpu *gpu, size_t first, size_t count) {
    if (!gpu->program) return;
    gpu_before(gpu, GPU_DRAW);
    for (Slice slice = slices_of(gpu, count, 1); slice_next(&slice);)
        glDrawArrays(GL_POINTS, (GLint)(first + slice.first), (GLsizei)slice.count);
}

ProgramParams gpu_pass_program(const Gpu *gpu, const char *body) {
    if (gpu->passes_by_compute)
        return (ProgramParams){.compute = "lib/pass.comp", .parts.body = body};
    return (ProgramParams){
        .vertex = "lib/pass.vert", .fragment = "lib/pass.frag", .parts.body = body};
}

void gpu_use_pass(Gpu *gpu, const char *body, const char *defines) {
    ProgramParams params = gpu_pass_program(gpu, body);
    params.parts.defines = defines;
    gpu_use(gpu, &params);
}

void gpu_run_pass(Gpu *gpu, const Texture *target) {
    if (gpu->passes_by_compute) {
        gpu_set_image(0, target);
        gpu_dispatch(gpu, groups_for((size_t)target->size.width, PASS_GROUP_WIDTH),
                     groups_for((size_t)target->size.height, PASS_GROUP_HEIGHT), 1);
    } else {
        texture_target(gpu, target);
        gpu_draw(gpu, GL_TRIANGLES, 3, 1);
        submissions_add(&gpu->submissions, (double)target->size.width * target->size.height);
    }
}
