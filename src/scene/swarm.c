// The swarm scene: keeps the phases and the box that shaders/sim/swarm.glsl runs on.
#include "sim/swarm.h"
#include "base/random.h"
#include "render/camera.h"
#include "scene/scene.h"
#include "sim/oscillator.h"

#include <cglm/cglm.h>

// Of the three waves. They share no small multiple, so the figure keeps changing.
static const double tempo_ratios[3] = {1, 1.13, 0.91};

typedef struct {
    const SceneHost *host;
    double phases[3];
    SwarmParams params;
} Swarm;

static void move_clocks(Swarm *swarm, double seconds) {
    const Settings *settings = swarm->host->settings;
    SwarmParams *params = &swarm->params;
    float wide = frame_widening(swarm->host->size);
    const vec3 box = {BOX_WIDTH * wide, BOX_HEIGHT / wide, BOX_DEPTH};
    for (int axis = 0; axis < 3; axis++) {
        params->walls[axis] = box[axis] * settings->swarm_scale;
        double rate = settings->swarm_tempo * tempo_ratios[axis];
        swarm->phases[axis] = remainder(swarm->phases[axis] + rate * seconds, 2 * G_PI);
        params->phase[axis] = oscillator_phase(swarm->phases[axis] - rate * seconds / 2);
        params->rate[axis] = (float)rate;
        params->height[axis] = settings->swarm_speed * settings->swarm_scale *
                               (float)tempo_ratios[axis] * box[axis] / BOX_WIDTH;
    }
    glm_vec4_copy(params->place, params->before);
    glm_vec4_copy(
        (vec4){settings->swarm_x, settings->swarm_y, settings->swarm_z, settings->swarm_scale},
        params->place);

    params->easing = 1 / settings->swarm_easing;
}

static void *create(const SceneHost *host, GError **error G_GNUC_UNUSED) {
    Swarm *swarm = g_new0(Swarm, 1);
    swarm->host = host;
    Random random = {(uint64_t)host->settings->seed};
    for (int axis = 0; axis < 3; axis++) swarm->phases[axis] = random_between(&random, 0, 2 * G_PI);
    move_clocks(swarm, host->time);
    return swarm;
}

static void advance(void *scene, const SceneStep *step) {
    if (step->params->seconds > 0) move_clocks(scene, step->params->seconds);
}

static void bind(void *context, Gpu *gpu, const Chunk *chunk G_GNUC_UNUSED) {
    const Swarm *swarm = context;
    gpu_set_block(gpu, SwarmParams, &swarm->params);
}

static SceneView view(void *scene) {
    const Swarm *swarm = scene;
    return (SceneView){
        .model = {.source.model = "sim/swarm.glsl",
                  .bind = bind,
                  .context = scene,
                  .resamples = true},
        .style = {.area = 4 * glm_pow2(swarm->params.place[3]),
                  .has_threads = true,
                  .lines = SWARM_STRANDS,
                  .line_length = 14 * swarm->params.place[3]},
        .fills_frame = true,
        .sways = true,
    };
}

const SceneType swarm_scene = {
    .hint = "Drag to gather the swarm",
    .create = create,
    .destroy = g_free,
    .advance = advance,
    .view = view,
};
