#include "sim/particles.h"

#include "base/random.h"

#include <math.h>

// A gibibyte: drivers find room for several such more easily than for one larger.
enum { LARGEST_CHUNK = 1 << 26 };

// Fewer particles than this outline nothing that could be filled in.
enum { FEWEST_RESAMPLED = 2000 };

// GPU memory that is left for films and passes.
enum { RESERVED_BYTES = 128 << 20 };

static size_t chunk_capacity(const Gpu *gpu) {
    size_t limit = MIN(gpu->largest_block / PARTICLE_BYTES, gpu->most_texels);
    size_t capacity = LARGEST_CHUNK;
    while (capacity > limit) capacity /= 2;
    return capacity;
}

bool particles_fit(const Gpu *gpu, size_t count, size_t replaced, GError **error) {
    size_t bytes = gpu_free_bytes(gpu) + replaced * PARTICLE_BYTES;
    size_t most = (bytes - MIN(bytes / 2, RESERVED_BYTES)) / PARTICLE_BYTES;
    if (!gpu->has_compute) most -= MIN(most / 2, chunk_capacity(gpu));
    if (count <= most) return true;
    g_autofree char *needed = g_format_size(count * PARTICLE_BYTES);
    g_autofree char *available = g_format_size(bytes);
    return error_fail(
        error,
        "--particles: %zu particles need %s of GPU memory, but %s has %s free; use at most %zu",
        count, needed, gpu->name, available, most);
}

bool particles_create(Particles *particles, Gpu *gpu, size_t count, GError **error) {
    *particles = (Particles){0};
    if (!particles_fit(gpu, count, 0, error)) return false;
    size_t capacity = chunk_capacity(gpu);
    particles->count = count;
    particles->chunk_capacity = capacity;
    particles->chunks = g_new0(Chunk, groups_for(count, capacity));
    for (size_t first = 0; first < count; first += capacity) {
        Chunk *chunk = &particles->chunks[particles->chunk_count++];
        *chunk = (Chunk){.first = first, .count = MIN(capacity, count - first)};
        chunk->buffer = buffer_create(gpu, chunk->count * PARTICLE_BYTES, NULL);
        chunk->words = texture_of_buffer(&chunk->buffer, GL_RGBA32UI);
        if (gpu_note_error(gpu)) break;
    }
    if (!gpu->has_compute)
        particles->spare = buffer_create(gpu, MIN(capacity, count) * PARTICLE_BYTES, NULL);
    if (gpu_check(gpu, error)) return true;
    particles_destroy(particles, gpu);
    return false;
}

void particles_destroy(Particles *particles, Gpu *gpu) {
    glDisableVertexAttribArray(0);
    for (int i = 0; i < particles->chunk_count; i++) {
        texture_destroy(gpu, &particles->chunks[i].words);
        buffer_destroy(gpu, &particles->chunks[i].buffer);
    }
    buffer_destroy(gpu, &particles->spare);
    g_free(particles->chunks);
    *particles = (Particles){0};
}

bool particles_use(const ParticleJob *job, ProgramParams program) {
    const char *body = program.parts.body, *own = program.parts.defines,
               *models = job->model.source.defines;
    const char *shortcuts = !job->gpu->tuning->runs_every_branch ? ""
                            : job->step.stroke_count > 1         ? "SOFTWARE"
                                                                 : "SOFTWARE ONE_STROKE_AT_MOST";
    g_autofree char *defines =
        g_strjoin(" ", shortcuts, *shortcuts && !job->step.has_rings ? "NO_RINGS" : "",
                  models ? models : "", own, NULL);
    program.parts = job->model.source;
    program.parts.body = body;
    g_autofree char *stirred = g_strconcat(defines, " STIRRED", NULL);
    program.parts.defines = stirred;
    if (job->expects_air && !job->air)
        gpu_use(job->gpu, &program); // compiles it ahead of the press
    if (!job->air) program.parts.defines = defines;
    if (!gpu_use(job->gpu, &program)) return false;
    gpu_set_block(job->gpu, CameraParams, &job->camera);
    gpu_set_block(job->gpu, StepParams, &job->step);
    gpu_set_block(job->gpu, CurrentParams, &job->current);
    if (job->air) gpu_set_texture(job->gpu, "air_current", job->air);
    gpu_set_texture(job->gpu, "palette_ramp", job->palette);
    return true;
}

size_t particles_bind(const ParticleJob *job, const Chunk *chunk, size_t stride, size_t offset) {
    double total = (double)job->particles->count;
    Random random = {job->seed + (chunk->first >> 32 << 32)};
    ChunkParams params = {
        .first = (uint)chunk->first,
        .count = (uint)chunk->count,
        .seed = random_bits(&random) + (uint)chunk->first,
        .start = (float)((double)chunk->first / total),
        .share = (float)(1 / total),
        .stride = (uint)stride,
        .offset = (uint)offset,
    };
    gpu_set_block(job->gpu, ChunkParams, &params);
    gpu_set_texture(job->gpu, "particle_words", &chunk->words);
    if (job->gpu->has_compute) gpu_set_storage(0, &chunk->buffer);
    if (job->model.bind) job->model.bind(job->model.context, job->gpu, chunk);
    glBindBuffer(GL_ARRAY_BUFFER, chunk->buffer.id);
    glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, 0, NULL);
    glEnableVertexAttribArray(0);
    return groups_for(chunk->count - offset, stride);
}

void particles_dispatch(const ParticleJob *job, size_t group_size, size_t stride) {
    for (int i = 0; i < job->particles->chunk_count; i++)
        gpu_dispatch_rows(job->gpu, particles_bind(job, &job->particles->chunks[i], stride, 0),
                          group_size);
}

void particles_add_points(const ParticleJob *job, size_t stride) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = 0; i < job->particles->chunk_count; i++)
        gpu_draw_points(job->gpu, 0, particles_bind(job, &job->particles->chunks[i], stride, 0));
    glDisable(GL_BLEND);
}

size_t particles_stride(const Particles *particles, size_t most) {
    // Multiples of a stride times the golden ratio bunch up where that product is nearly a fraction
    // with a small denominator.
    for (size_t stride = groups_for(particles->count, most);; stride++) {
        double turn = (double)stride * 0.6180339887498949, worst = 1;
        for (int k = 1; k <= 12; k++) worst = MIN(worst, k * fabs(remainder(k * turn, 1)));
        if (worst > 0.12) return stride;
    }
}

static void update_by_feedback(const ParticleJob *job, size_t first, size_t count) {
    texture_target(job->gpu, job->palette); // nothing is drawn, but a draw needs a framebuffer
    glEnable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, job->particles->spare.id);
    glBeginTransformFeedback(GL_POINTS);
    gpu_draw_points(job->gpu, first, count);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glCopyBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, GL_ARRAY_BUFFER, 0,
                        (GLintptr)(first * PARTICLE_BYTES), (GLsizeiptr)(count * PARTICLE_BYTES));
}

static ProgramParams update_program(const Gpu *gpu, SourceParts parts) {
    if (gpu->has_compute) return (ProgramParams){.compute = "sim/update.comp", .parts = parts};
    return (ProgramParams){.vertex = "sim/update.vert", .captured = "next_words", .parts = parts};
}

static bool use_update(const ParticleJob *job, const char *defines) {
    return job->model.source.model &&
           particles_use(job, update_program(job->gpu, (SourceParts){.defines = defines}));
}

// Compute rounds the range up to whole groups.
static void run_update(const ParticleJob *job, size_t first, size_t end) {
    for (int i = 0; i < job->particles->chunk_count; i++) {
        const Chunk *chunk = &job->particles->chunks[i];
        size_t from = MAX(first, chunk->first), to = MIN(end, chunk->first + chunk->count);
        if (from >= to) continue;
        particles_bind(job, chunk, 1, from - chunk->first);
        if (job->gpu->has_compute)
            gpu_dispatch_rows(job->gpu, to - from, UPDATE_GROUP_SIZE);
        else
            update_by_feedback(job, from - chunk->first, to - from);
    }
}

static void update(const ParticleJob *job, const char *defines, size_t first, size_t end) {
    if (first < end && use_update(job, defines)) run_update(job, first, end);
}

bool particles_can_step(Gpu *gpu, SourceParts model, GError **error) {
    ProgramParams program = update_program(gpu, model);
    gpu_use(gpu, &program);
    return gpu_check(gpu, error);
}

void particles_start(const ParticleJob *job) {
    update(job, "STARTS", 0, job->particles->count);
}

void particles_resample(const ParticleJob *job, const Particles *earlier) {
    if (!job->model.resamples || earlier->count < FEWEST_RESAMPLED) {
        particles_start(job);
        return;
    }
    if (!use_update(job, "RESAMPLES")) return;
    double before = (double)earlier->count, now = (double)job->particles->count;
    for (int i = 0; i < earlier->chunk_count; i++) {
        const Chunk *chunk = &earlier->chunks[i];
        double start = (double)chunk->first / before,
               end = (double)(chunk->first + chunk->count) / before;
        EarlierParams params = {(uint)chunk->count, (float)start,
                                i + 1 < earlier->chunk_count ? (float)end : 2, (float)(1 / before)};
        gpu_set_block(job->gpu, EarlierParams, &params);
        gpu_set_texture(job->gpu, "earlier_words", &chunk->words);
        // A model may order its particles a little differently for each count.
        run_update(job, (size_t)(fmax(start - 0.1, 0) * now),
                   (size_t)ceil(fmin(end + 0.1, 1) * now));
    }
}

void particles_respawn(const ParticleJob *job) {
    if (!job->model.births) return;
    size_t count = job->particles->count, end = job->model.first_birth + job->model.births;
    update(job, "RESPAWNS", job->model.first_birth, MIN(end, count));
    update(job, "RESPAWNS", 0, end - MIN(end, count));
    gpu_end_stage(job->gpu, "births");
}

void particles_step(const ParticleJob *job) {
    update(job, NULL, 0, job->particles->count);
    gpu_end_stage(job->gpu, "step");
}
