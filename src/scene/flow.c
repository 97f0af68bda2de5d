// The flow scene: keeps the clocks and parameters that shaders/sim/flow.glsl runs on.
#include "render/camera.h"
#include "scene/field_file.h"
#include "scene/noise.h"
#include "scene/scene.h"

#include <cglm/cglm.h>

// A float holds a user's time well for this long. After it, that time runs to and fro.
static const double longest_field_time = 8192;

typedef struct {
    const SceneHost *host;
    Noise noise;
    FieldFile field;
    double lives; // the birth clock, within one life
    FlowParams params;
    char defines[32];
} Flow;

// A loop holds a whole number of lives.
static double life_of(const SceneHost *host) {
    double life = host->settings->life, loop = host->loop_seconds;
    return loop > 0 ? loop / fmax(round(loop / life), 1) : life;
}

// Rows so long that the particles of one work group cover a roughly square patch of the silk.
static uint row_length_for(const Particles *particles) {
    size_t length = 1;
    while ((double)length < 80 * sqrt((double)particles->count) &&
           length * 2 <= MIN(particles->chunk_capacity, 1 << 22))
        length *= 2;
    return (uint)length;
}

static uint ticks_of(double lives) {
    return (uint)(uint64_t)(lives * 0x1p32);
}

static void move_clocks(Flow *flow, double seconds) {
    const SceneHost *host = flow->host;
    const Settings *settings = host->settings;
    FlowParams *params = &flow->params;
    noise_advance(&flow->noise, settings, host->loop_seconds, seconds, params);

    double life = life_of(host);
    uint before = ticks_of(flow->lives);
    flow->lives += seconds / life;
    flow->lives -= floor(flow->lives);
    params->clock = ticks_of(flow->lives);
    params->ticks = seconds < life ? params->clock - before : UINT32_MAX;
    params->life = (float)life;
    double time = host->time - seconds / 2;
    params->time =
        (float)(time < longest_field_time ? time : fabs(remainder(time, 2 * longest_field_time)));

    params->row_length = row_length_for(host->particles);
    params->current[0] = settings->wind;
    params->current[1] = settings->lift;
    params->drag = 1 / settings->inertia;
    params->spring = settings->spring;
    params->pace = 0.48f / fmaxf(hypotf(settings->speed, glm_vec3_norm(params->current)), 0.02f);
    params->emitter_size = settings->emitter_size;
    params->threads = settings->threads;
    params->emitter = (int)settings->emitter;
}

static void bind(void *context, Gpu *gpu, const Chunk *chunk G_GNUC_UNUSED) {
    const Flow *flow = context;
    gpu_set_block(gpu, FlowParams, &flow->params);
}

static SourceParts field_source(const char *path, const char *text) {
    return (SourceParts){
        .model = "sim/flow.glsl", .defines = "USER_FIELD", .user_name = path, .user_text = text};
}

// Takes the field only if it compiles.
static bool adopt_field(Flow *flow, const char *path, const char *text, GError **error) {
    Gpu *gpu = flow->host->gpu;
    if (text && !particles_can_step(gpu, field_source(path, text), error)) return false;
    FieldFile adopted = {.path = g_strdup(path), .text = g_strdup(text)};
    if (g_strcmp0(flow->field.text, text) != 0) gpu_forget_user_text(gpu, flow->field.text);
    field_file_clear(&flow->field);
    flow->field = adopted;
    return true;
}

static bool configure(void *scene, const Settings *old G_GNUC_UNUSED, GError **error) {
    Flow *flow = scene;
    const char *path = *flow->host->settings->field ? flow->host->settings->field : NULL;
    if (g_strcmp0(path, flow->field.path) != 0) {
        g_autofree char *text = path ? field_file_read(path, error) : NULL;
        if ((path && !text) || !adopt_field(flow, path, text, error)) return false;
    }
    g_snprintf(flow->defines, sizeof flow->defines, "OCTAVES=%d",
               (int)flow->host->settings->octaves);
    move_clocks(flow, 0);
    return true;
}

static void destroy(void *scene) {
    adopt_field(scene, NULL, NULL, NULL);
    g_free(scene);
}

static void *create(const SceneHost *host, GError **error) {
    Flow *flow = g_new0(Flow, 1);
    flow->host = host;
    flow->noise = noise_of_seed((uint32_t)host->settings->seed);
    move_clocks(flow, host->time);
    if (configure(flow, NULL, error)) return flow;
    destroy(flow);
    return NULL;
}

static void advance(void *scene, const SceneStep *step) {
    Flow *flow = scene;
    const char *saved = flow->host->is_live ? field_file_poll(&flow->field) : NULL;
    GError *problem = NULL;
    if (saved && !adopt_field(flow, flow->field.path, saved, &problem))
        g_queue_push_tail(flow->host->problems, problem);

    move_clocks(flow, step->params->seconds);
    flow->params.nozzle_to[3] = step->params->stroke_count > 0;
    camera_unproject(step->camera, step->params->stroke_path[0], flow->params.nozzle_from);
    camera_unproject(step->camera, step->params->stroke_path[0] + 2, flow->params.nozzle_to);
}

static SceneView view(void *scene) {
    Flow *flow = scene;
    SourceParts noise = {.model = "sim/flow.glsl", .defines = flow->defines};
    return (SceneView){
        .model = {flow->field.text ? field_source(flow->field.path, flow->field.text) : noise, bind,
                  flow},
        .subject.area = 5,
        .fills_frame = true,
        .sways = true,
        .can_loop = !flow->field.text,
        .settling = flow->params.life,
    };
}

const SceneType flow_scene = {
    .create = create, .destroy = destroy, .configure = configure, .advance = advance, .view = view};
