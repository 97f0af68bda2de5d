#include "air/air.h"

#include "air/jets.h"
#include "air/stamp.h"

#include <cglm/cglm.h>

// Seconds after the last push. Drag has left a thousandth of the motion when the air is stopped.
static const double calm_after = 9;

// Width of the layer along the walls that stands for the open air beyond them.
static const float margin = 0.3f;

// The upward acceleration at a heat setting of 1, and how much that varies over the emitter.
static const float buoyancy = 2, patchiness = 1.2f;

// Heat falls by e this many times in a particle's life, so a short flame cools fast.
static const float coolings_a_life = 1.5f;

// Per second, at a billow setting of 1.
static const float most_confinement = 20;

// A GPU that moves this many has time for a finer grid.
static const int64_t many_particles = 10000000;

// The obstacle seldom changes, and takes many points to stamp.
enum { STEPS_AN_OBSTACLE = 16 };

// The box is half as long again along the frame's long side, and a little larger than the view.
static const float short_side = 3;

static int rounded_grid(int cells) {
    return MAX((cells + 4) / 8 * 8, 16);
}

static bool is_tall(const CameraParams *camera) {
    return camera->half_frame[1] > 1.1f;
}

static Size3 cells_of(const Settings *settings, const CameraParams *camera) {
    int side = rounded_grid((int)settings->air_grid);
    return is_tall(camera) ? (Size3){side, side * 3 / 2, side} : (Size3){side * 3 / 2, side, side};
}

static bool moves(const Air *air) {
    return air->solver.velocity.id != 0;
}

static void release(Air *air, Gpu *gpu) {
    air_solver_destroy(gpu, &air->solver);
    texture_destroy(gpu, &air->sources);
    texture_destroy(gpu, &air->obstacle);
}

void air_calm(Air *air, Gpu *gpu) {
    release(air, gpu);
    *air = (Air){0};
}

static bool has_emitter(const Settings *settings) {
    return setting_matters(SETTING_emitter, settings->scene);
}

static bool has_heat(const Settings *settings) {
    return has_emitter(settings) && settings->heat != 0;
}

static bool has_jet(const Settings *settings) {
    return has_emitter(settings) && jets_are_used(settings) && settings->jet > 0;
}

bool air_is_driven(const Settings *settings) {
    return has_heat(settings) || has_jet(settings);
}

bool air_takes_wakes(const Settings *settings) {
    return setting_matters(SETTING_wake, settings->scene) && settings->wake > 0;
}

int air_choose_grid(const Gpu *gpu, const Settings *settings, bool is_live, double share) {
    double cells = gpu->tuning->air_cells;
    if (!air_is_driven(settings)) cells *= 0.75; // a wake has no eddies as fine as a plume's
    if (!is_live || settings->particles >= many_particles) cells *= 1.5;
    if (share < 0.3) cells = fmax(cells * 0.7, MIN(cells, 32));
    return rounded_grid((int)cells);
}

void air_describe(const Air *air, const Settings *settings, ParticleJob *job) {
    job->air = moves(air) ? &air->solver.current : NULL;
    job->expects_air = air_takes_wakes(settings) && job->step.stroke_count > 0;
    Size3 cells = moves(air) ? air->solver.cells : cells_of(settings, &job->camera);
    float per_cell = (float)cells.depth / short_side;
    job->current = (CurrentParams){
        .to_box = {per_cell / (float)cells.width, per_cell / (float)cells.height, 1 / short_side},
        .floor = settings->floor ? FLOOR_HEIGHT : -FLT_MAX,
        .rise = has_heat(settings) ? glm_clamp(2 * settings->heat, -1, 1) : 0,
        .calm = (float)(air->since_pushed / calm_after),
    };
    jets_describe(settings, is_tall(&job->camera), air->age, &job->current);
}

// Slight while a wake rolls on, and then strong enough to end it.
static float drag_of(const Air *air) {
    return 0.1f + (float)(35 / calm_after * pow(air->since_pushed / calm_after, 4));
}

static void fit_grid(Air *air, Gpu *gpu, Size3 cells) {
    Size3 old = air->solver.cells;
    if ((cells.height > cells.width) != (old.height > old.width)) release(air, gpu);
    if (!moves(air)) {
        air->solver = air_solver_create(gpu, cells, short_side / (float)cells.depth);
        air->age = 0;
        air->steps = 0;
    } else if (cells.depth != old.depth) {
        air_solver_resize(gpu, &air->solver, cells);
    }
}

static void step_solver(Air *air, const Settings *settings, ParticleJob *job, AirStep *step) {
    Size3 cells = cells_of(settings, &job->camera);
    fit_grid(air, job->gpu, cells);
    air_describe(air, settings, job);
    if (has_jet(settings))
        jets_push(settings, &job->current, air->age, step->seconds, &step->in_world);
    if (has_heat(settings)) {
        stamp(job, STAMP_EMITTER, air->steps, cells, &air->sources);
        step->sources = &air->sources;
    }
    if (job->model.has_obstacle) {
        if (air->steps % STEPS_AN_OBSTACLE == 0 || air->obstacle.depth != cells.depth)
            stamp(job, STAMP_OBSTACLE, 0, cells, &air->obstacle);
        step->obstacle = &air->obstacle;
    }
    if (has_emitter(settings)) glm_vec3_copy((vec3){settings->wind, settings->lift, 0}, step->wind);
    step->drag = drag_of(air);
    step->cooling = coolings_a_life / settings->life;
    step->margin = margin;
    step->camera = job->camera;
    step->source_heat = buoyancy * settings->heat;
    step->confinement = most_confinement * settings->billow;
    step->patchiness = patchiness;
    step->time = air->age + (double)(settings->seed % 1000);
    step->solidity = 1;
    step->has_floor = settings->floor;
    step->floor = FLOOR_HEIGHT;
    air_solver_step(job->gpu, &air->solver, step);
    air->age += step->seconds;
    air->steps++;
}

void air_advance(Air *air, const Settings *settings, const Strokes *strokes,
                 const Texture *movement, ParticleJob *job) {
    AirStep step = {.seconds = job->step.seconds};
    if (step.seconds <= 0) return;
    if (air_takes_wakes(settings))
        wake_push(&air->wake, settings, strokes, &job->step, &step.on_screen);
    if (air_takes_wakes(settings) && movement->id) {
        step.movement = movement;
        step.movement_gain = settings->wake * (settings->reduce_motion ? 0.4f : 1);
    }
    bool has_air = setting_matters(SETTING_air_grid, settings->scene);
    bool is_pushed = step.on_screen.count > 0 || step.movement || air_is_driven(settings);
    air->since_pushed = is_pushed ? 0 : air->since_pushed + step.seconds;
    if (is_pushed || (has_air && moves(air) && air->since_pushed < calm_after))
        step_solver(air, settings, job, &step);
    else if (moves(air))
        release(air, job->gpu);
    air_describe(air, settings, job);
}

void air_prepare(Gpu *gpu) {
    AirSolver solver = air_solver_create(gpu, (Size3){8, 8, 8}, 1);
    air_solver_step(gpu, &solver, &(AirStep){0});
    air_solver_destroy(gpu, &solver);
}
