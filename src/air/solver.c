#include "air/solver.h"

#include <cglm/cglm.h>

// In cells squared. An explicit step of diffusion is stable well beyond it.
static const float most_diffusion = 0.1f;

// In radii. The shader's average along a shorter push would be lost in rounding.
static const float shortest_push = 0.02f;

AirSolver air_solver_create(Gpu *gpu, Size3 cells, float cell) {
    AirSolver solver = {
        .cells = cells,
        .cell = cell,
        .velocity = volume_create(gpu, GL_RGBA32F, cells),
        .spare = volume_create(gpu, GL_RGBA32F, cells),
        .current = volume_create(gpu, GL_RGBA16F, cells),
        .pressure = air_pressure_create(gpu, cells),
    };
    solver.standing = volume_create(gpu, GL_RGBA32F, volume_size(&solver.pressure.solution));
    return solver;
}

void air_solver_destroy(Gpu *gpu, AirSolver *solver) {
    Texture *textures[] = {&solver->velocity, &solver->spare, &solver->current, &solver->standing,
                           &solver->curl};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) texture_destroy(gpu, textures[i]);
    air_pressure_destroy(gpu, &solver->pressure);
    *solver = (AirSolver){0};
}

void air_solver_resize(Gpu *gpu, AirSolver *solver, Size3 cells) {
    float ratio = (float)solver->cells.width / (float)cells.width;
    AirSolver resized = air_solver_create(gpu, cells, solver->cell * ratio);
    gpu_use_volume_pass(gpu, "air/resample.glsl", NULL);
    gpu_set_block(gpu, RegridParams, &(RegridParams){ratio});
    gpu_set_texture(gpu, "current", &solver->current);
    gpu_run_volume_pass(gpu, &resized.velocity);
    resized.ahead = solver->ahead;
    air_solver_destroy(gpu, solver);
    *solver = resized;
}

static AirParams params_of(const AirSolver *solver, const AirStep *step) {
    float cell = solver->cell, seconds = solver->ahead;
    Size3 cells = solver->cells;
    AirParams params = {
        .corner = {(float)cells.width, (float)cells.height, (float)cells.depth, -2},
        .seconds = seconds,
        .coming = step->seconds,
        .diffusion = fminf(step->viscosity * seconds / (cell * cell), most_diffusion),
        .kept = expf(-step->drag * seconds),
        .heat_kept = expf(-step->cooling * seconds),
        .source_heat = step->source_heat,
        .confinement = step->confinement * seconds,
        .floor = step->has_floor ? step->floor : -1e6f,
        .margin = step->margin,
        .solidity = step->solidity,
        .movement_gain = step->movement_gain,
    };
    glm_vec4_scale(params.corner, -cell / 2, params.corner);
    glm_vec3_scale((float *)step->wind, seconds / cell, params.wind);
    for (int axis = 0; axis < 3; axis++)
        params.patches[axis] = (float)fmod(step->time * (1.7 + 0.7 * axis), 2 * G_PI);
    params.patches[3] = step->patchiness;
    return params;
}

static void add_pushes(PushParams *params, const AirPushes *pushes) {
    for (int i = 0; i < pushes->count && params->count < AIR_MOST_PUSHES; i++) {
        AirPush push = pushes->each[i];
        vec3 way;
        glm_vec3_sub(push.to, push.from, way);
        float length = glm_vec3_norm(way) / push.radius;
        if (length < 1e-6f) glm_vec3_copy(GLM_XUP, way);
        glm_vec3_scale(way, 1 / glm_vec3_norm(way), way);
        glm_vec4(push.from, 1 / push.radius, params->from[params->count]);
        glm_vec4(way, fmaxf(length, shortest_push), params->way[params->count]);
        glm_vec4(push.impulse, push.hold, params->impulse[params->count++]);
    }
}

// What the passes of one step share.
typedef struct {
    Gpu *gpu;
    AirSolver *solver;
    const AirStep *step;
    AirParams params;
} Work;

static void use(const Work *work, const char *body, const char *defines) {
    Gpu *gpu = work->gpu;
    gpu_use_volume_pass(gpu, body, defines);
    gpu_set_block(gpu, AirParams, &work->params);
    gpu_set_texture(gpu, "velocity", &work->solver->velocity);
    gpu_set_texture(gpu, "standing", &work->solver->standing);
    gpu_set_texture(gpu, "correction", &work->solver->pressure.solution);
    if (work->step->sources) gpu_set_texture(gpu, "sources", work->step->sources);
    if (work->step->obstacle) gpu_set_texture(gpu, "obstacle", work->step->obstacle);
}

static void rewrite_velocity(const Work *work) {
    gpu_rewrite_volume(work->gpu, &work->solver->velocity, &work->solver->spare);
}

static void find_curl(Gpu *gpu, AirSolver *solver) {
    if (!solver->curl.id) solver->curl = volume_create(gpu, GL_RGBA16F, solver->cells);
    gpu_use_volume_pass(gpu, "air/curl.glsl", NULL);
    gpu_set_texture(gpu, "current", &solver->current);
    gpu_run_volume_pass(gpu, &solver->curl);
}

static void apply_forces(const Work *work) {
    const AirStep *step = work->step;
    PushParams pushes = {0};
    add_pushes(&pushes, &step->on_screen);
    pushes.on_screen = pushes.count;
    add_pushes(&pushes, &step->in_world);

    if (step->sources) find_curl(work->gpu, work->solver);
    char defines[32];
    g_snprintf(defines, sizeof defines, "%s %s %s", step->sources ? "SOURCES" : "",
               step->obstacle ? "OBSTACLE" : "", step->movement ? "MOVEMENT" : "");
    use(work, "air/forces.glsl", defines);
    gpu_set_texture(work->gpu, "curl", &work->solver->curl);
    if (step->movement) gpu_set_texture(work->gpu, "movement", step->movement);
    gpu_set_block(work->gpu, PushParams, &pushes);
    gpu_set_block(work->gpu, CameraParams, &step->camera);
    rewrite_velocity(work);
}

static void project(const Work *work) {
    AirSolver *solver = work->solver;
    use(work, "air/inflow.glsl", NULL);
    gpu_run_volume_pass(work->gpu, &solver->pressure.source);
    air_pressure_solve(work->gpu, &solver->pressure);
    use(work, "air/standing.glsl", NULL);
    gpu_rewrite_volume(work->gpu, &solver->standing, &solver->pressure.spare);
    use(work, "air/kick.glsl", NULL);
    rewrite_velocity(work);
}

void air_solver_step(Gpu *gpu, AirSolver *solver, const AirStep *step) {
    static const char *const axes[] = {"AXIS=0", "AXIS=1", "AXIS=2"};
    Work work = {gpu, solver, step, params_of(solver, step)};
    for (size_t axis = 0; axis < G_N_ELEMENTS(axes); axis++) {
        use(&work, "air/drift.glsl", axes[axis]);
        rewrite_velocity(&work);
    }
    apply_forces(&work);
    gpu_end_stage(gpu, "air: motion");
    project(&work);
    use(&work, "air/centre.glsl", step->obstacle ? "OBSTACLE" : NULL);
    gpu_run_volume_pass(gpu, &solver->current);
    gpu_end_stage(gpu, "air: pressure");
    solver->ahead = step->seconds;
}
