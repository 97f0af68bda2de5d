#include "fluid/fluid.h"

#include "gpu/program.h"

#include <cglm/vec2.h>
#include <cglm/vec4.h>

// Confinement works on a grid of this many cells a short side, so that the eddies that it keeps
// have one size whatever the resolution.
enum { EDDY_CELLS = 96 };

// One pass of diffusion spreads this far at most, in cells squared; the kernel then ends at four
// standard deviations.
static const float MOST_VARIANCE = FLUID_DIFFUSION_REACH * FLUID_DIFFUSION_REACH / 16.F;

// Beside faster fading than this, per second, the creep of the dye's total cannot be seen.
static const float FASTEST_BALANCED_FADING = 0.1F;

static const float USUAL_SECONDS = 1 / 60.F;

static int short_side_of(Size size) {
    return MIN(size.width, size.height);
}

static void swap(Texture *a, Texture *b) {
    Texture first = *a;
    *a = *b;
    *b = first;
}

static void run_resampling(Gpu *gpu, const Texture *target) {
    ResampleBlock block = {{(float)target->size.width, (float)target->size.height}};
    gpu_set_block(gpu, ResampleBlock, &block);
    gpu_run_pass(gpu, target);
}

static void resample(Gpu *gpu, const char *defines, const Texture *from, const Texture *to) {
    gpu_use_pass(gpu, "fluid/resample.glsl", defines);
    gpu_set_texture(gpu, "field", from);
    run_resampling(gpu, to);
}

static void resize_grid(Gpu *gpu, Fluid *fluid, Size cells) {
    Size corners = {cells.width + 1, cells.height + 1};
    int side = short_side_of(cells), eddies = MIN(side, EDDY_CELLS);
    Size eddy_size = {cells.width * eddies / side, cells.height * eddies / side};
    bool has_flow = fluid->velocity.id;
    fluid->cells = cells;
    texture_ensure(gpu, &fluid->pushed, GL_RG32F, corners);
    if (has_flow) resample(gpu, "VELOCITY", &fluid->velocity, &fluid->pushed);
    texture_ensure(gpu, &fluid->velocity, GL_RGBA32F, corners);
    texture_ensure(gpu, &fluid->motion, GL_RGBA16F, corners);
    texture_ensure(gpu, &fluid->curl, GL_R32F, eddy_size);
    texture_ensure(gpu, &fluid->swirl, GL_RG32F, eddy_size);
    texture_clear(gpu, &fluid->swirl);
    pressure_destroy(gpu, &fluid->pressure);
    fluid->pressure = pressure_create(gpu, cells);
    if (has_flow) fluid_project(gpu, fluid, USUAL_SECONDS);
}

void fluid_resize(Gpu *gpu, Fluid *fluid, int short_side, Size dye_size) {
    bool is_new = !fluid->dye.id;
    Size cells = pressure_grid(short_side, dye_size);
    if (!size_equal(cells, fluid->cells)) resize_grid(gpu, fluid, cells);
    if (texture_ensure(gpu, &fluid->next_dye, GL_RGBA16F, dye_size)) {
        if (!is_new) resample(gpu, NULL, &fluid->dye, &fluid->next_dye);
        swap(&fluid->dye, &fluid->next_dye);
        texture_ensure(gpu, &fluid->next_dye, GL_RGBA16F, dye_size);
        texture_ensure(gpu, &fluid->ledger, GL_RG32F, (Size){1, 1});
        texture_clear(gpu, &fluid->ledger);
    }
    if (is_new) fluid_clear(gpu, fluid);
}

void fluid_destroy(Gpu *gpu, Fluid *fluid) {
    Texture *textures[] = {&fluid->velocity,    &fluid->motion,        &fluid->dye,
                           &fluid->pushed,      &fluid->half_diffused, &fluid->next_dye,
                           &fluid->curl,        &fluid->swirl,         &fluid->ledger,
                           &fluid->next_ledger, &fluid->tiles[0],      &fluid->tiles[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) texture_destroy(gpu, textures[i]);
    pressure_destroy(gpu, &fluid->pressure);
    *fluid = (Fluid){0};
}

void fluid_clear(Gpu *gpu, Fluid *fluid) {
    texture_clear(gpu, &fluid->velocity);
    texture_clear(gpu, &fluid->motion);
    texture_clear(gpu, &fluid->dye);
    texture_clear(gpu, &fluid->ledger);
    fluid->steps = 0;
}

void fluid_extent(const Fluid *fluid, vec2 extent) {
    Size size = fluid->dye.size;
    glm_vec2_divs((vec2){(float)size.width, (float)size.height}, (float)short_side_of(size),
                  extent);
}

static FluidBlock block_for(const Fluid *fluid, const FluidStep *step) {
    FluidBlock block = {
        .seconds = step->seconds,
        .confinement = step->confinement,
        .velocity_kept = expf(-step->drag * step->seconds),
        .dye_kept = expf(-step->fading * step->seconds),
        .dither = (float)(uint16_t)(fluid->steps * 40503U) / 65536, // by the golden ratio
        .stroke_count = step->stroke_count,
    };
    fluid_extent(fluid, block.extent);
    FluidMovement movement = step->movement;
    glm_vec4(movement.left, movement.opacity, block.movement_left);
    glm_vec4(movement.right, movement.gain, block.movement_right);
    for (int i = 0; i < step->stroke_count; i++) {
        FluidStroke stroke = step->strokes[i];
        glm_vec2_copy(stroke.from, block.stroke_ends[i]);
        glm_vec2_copy(stroke.to, block.stroke_ends[i] + 2);
        glm_vec4(stroke.left, 0, block.stroke_lefts[i]);
        glm_vec4(stroke.right, 0, block.stroke_rights[i]);
        glm_vec4_copy((vec4){stroke.radius, stroke.force, stroke.opacity, stroke.dabs},
                      block.stroke_brushes[i]);
    }
    return block;
}

void fluid_start(Gpu *gpu, Fluid *fluid, const FluidStart *start) {
    FluidBlock block = block_for(
        fluid, &(FluidStep){.strokes = start->strokes, .stroke_count = start->stroke_count});
    VortexBlock vortices = {.age = start->age, .count = start->vortex_count};
    for (int i = 0; i < start->vortex_count; i++) {
        FluidVortex vortex = start->vortices[i];
        glm_vec4_copy((vec4){vortex.centre[0], vortex.centre[1], vortex.radius, vortex.spin},
                      vortices.each[i]);
    }
    g_autofree char *samples = g_strdup_printf("SAMPLES=%d", gpu->tuning->samples_a_pixel);
    fluid_clear(gpu, fluid);
    for (int moves = 0; moves <= !start->is_still; moves++) {
        gpu_use_pass(gpu, "fluid/vortices.glsl", moves ? "VELOCITY" : samples);
        gpu_set_block(gpu, FluidBlock, &block);
        gpu_set_block(gpu, VortexBlock, &vortices);
        run_resampling(gpu, moves ? &fluid->pushed : &fluid->dye);
    }
    if (!start->is_still) fluid_project(gpu, fluid, USUAL_SECONDS);
}

void fluid_pour(Gpu *gpu, Fluid *fluid, const Texture *picture) {
    fluid_clear(gpu, fluid);
    gpu_use_pass(gpu, "fluid/pour.glsl", NULL);
    gpu_set_texture(gpu, "picture", picture);
    run_resampling(gpu, &fluid->dye);
}

void fluid_pour_video(Gpu *gpu, Fluid *fluid, const Texture *picture, const Texture *earlier,
                      float seconds) {
    gpu_use_pass(gpu, "fluid/pour.glsl", "VIDEO");
    gpu_set_block(gpu, FluidBlock, &(FluidBlock){.seconds = seconds});
    gpu_set_texture(gpu, "picture", picture);
    gpu_set_texture(gpu, "earlier_picture", earlier);
    gpu_set_texture(gpu, "dye", &fluid->dye);
    run_resampling(gpu, &fluid->next_dye);
    swap(&fluid->dye, &fluid->next_dye);
    texture_clear(gpu, &fluid->ledger);
}

static void run_carrying(Gpu *gpu, const Fluid *fluid, const FluidBlock *block,
                         const Texture *movement, const char *body, bool has_strokes,
                         const Texture *target) {
    static const char *const defines[2][2] = {{NULL, "STROKES"}, {"MOVEMENT", "MOVEMENT STROKES"}};
    gpu_use_pass(gpu, body, defines[movement != NULL][has_strokes]);
    if (movement) gpu_set_texture(gpu, "movement", movement);
    gpu_set_block(gpu, FluidBlock, block);
    gpu_set_texture(gpu, "dye", &fluid->dye);
    gpu_set_texture(gpu, "velocity", &fluid->velocity);
    gpu_set_texture(gpu, "motion", &fluid->motion);
    gpu_set_texture(gpu, "swirl", &fluid->swirl);
    gpu_set_texture(gpu, "ledger", &fluid->ledger);
    gpu_run_pass(gpu, target);
}

// The pixels of `target` that a stroke can touch.
static void scissor_stroke(const FluidBlock *block, int stroke, const Texture *target) {
    const float *ends = block->stroke_ends[stroke];
    float reach = FLUID_BRUSH_REACH * block->stroke_brushes[stroke][0];
    int size[2] = {target->size.width, target->size.height}, low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        float from = (fminf(ends[axis], ends[axis + 2]) - reach) / block->extent[axis];
        float to = (fmaxf(ends[axis], ends[axis + 2]) + reach) / block->extent[axis];
        low[axis] = MAX((int)(glm_clamp_zo(from) * (float)size[axis]) - 1, 0);
        high[axis] = (int)(glm_clamp_zo(to) * (float)size[axis]) + 2;
    }
    glScissor(low[0], low[1], high[0] - low[0], high[1] - low[1]);
}

// Runs a pass that carries a field along the flow and applies the strokes to it.
static void carry(Gpu *gpu, const Fluid *fluid, const FluidBlock *block, const Texture *movement,
                  const char *body, const Texture *target) {
    if (!gpu->tuning->runs_every_branch || gpu->passes_by_compute) {
        run_carrying(gpu, fluid, block, movement, body, true, target);
        return;
    }
    // llvmpipe pays for a branch even where it is not taken, so the brush is confined by scissors.
    run_carrying(gpu, fluid, block, movement, body, false, target);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < block->stroke_count; i++) {
        scissor_stroke(block, i, target);
        run_carrying(gpu, fluid, block, movement, body, true, target);
    }
    glDisable(GL_SCISSOR_TEST);
}

static void balance_dye(Gpu *gpu, Fluid *fluid, const FluidStep *step, const FluidBlock *block) {
    bool was_painted = step->movement.opacity > 0;
    for (int i = 0; i < step->stroke_count; i++) was_painted |= step->strokes[i].opacity > 0;
    if (was_painted || step->fading > FASTEST_BALANCED_FADING) texture_clear(gpu, &fluid->ledger);
    if (step->fading > FASTEST_BALANCED_FADING) return;

    Texture *sums[] = {&fluid->dye, &fluid->tiles[0], &fluid->tiles[1], &fluid->next_ledger};
    for (int i = 1, side = 144; i <= 3; i++, side /= 12) {
        texture_ensure(gpu, sums[i], GL_RG32F, (Size){side, side});
        gpu_use_pass(gpu, "fluid/totals.glsl", side == 1 ? "LEDGER" : NULL);
        gpu_set_block(gpu, FluidBlock, block);
        gpu_set_texture(gpu, "field", sums[i - 1]);
        gpu_set_texture(gpu, "ledger", &fluid->ledger);
        run_resampling(gpu, sums[i]);
    }
    swap(&fluid->ledger, &fluid->next_ledger);
}

static void find_swirl(Gpu *gpu, const Fluid *fluid) {
    gpu_use_pass(gpu, "fluid/curl.glsl", NULL);
    gpu_set_texture(gpu, "velocity", &fluid->velocity);
    run_resampling(gpu, &fluid->curl);

    gpu_use_pass(gpu, "fluid/confine.glsl", NULL);
    gpu_set_texture(gpu, "curl", &fluid->curl);
    gpu_run_pass(gpu, &fluid->swirl);
}

// The heat kernel on a line of cells, from many small explicit steps. Unlike a sampled Gaussian it
// has the right variance even when that is far below one cell.
static DiffusionBlock heat_kernel(float variance) {
    enum { STEPS = 64, LAST = FLUID_DIFFUSION_REACH };
    float weights[LAST + 2] = {1}, share = variance / STEPS / 2;
    for (int step = 0; step < STEPS; step++) {
        float inner = weights[1];
        for (int i = 0; i <= LAST; i++) {
            float old = weights[i];
            weights[i] += share * (inner - 2 * old + weights[i + 1]);
            inner = old;
        }
    }
    DiffusionBlock kernel = {.reach = MIN(LAST, 2 + (int)(4 * sqrtf(variance)))};
    float total = -weights[0];
    for (int i = 0; i <= kernel.reach; i++) total += 2 * weights[i];
    for (int i = 0; i <= kernel.reach; i++) kernel.weights[i][0] = weights[i] / total;
    return kernel;
}

static void diffuse(Gpu *gpu, Fluid *fluid, const FluidStep *step) {
    float side = (float)short_side_of(fluid->cells);
    float variance = 2 * step->viscosity * step->seconds * side * side;
    int rounds = (int)ceilf(variance / MOST_VARIANCE);
    DiffusionBlock kernel = heat_kernel(variance / (float)rounds);
    kernel.lid_speed = step->lid_speed;
    texture_ensure(gpu, &fluid->half_diffused, GL_RG32F, fluid->pushed.size);
    for (int pass = 0; pass < 2 * rounds; pass++) {
        gpu_use_pass(gpu, "fluid/diffuse.glsl", pass % 2 ? "AXIS=1" : "AXIS=0");
        gpu_set_block(gpu, DiffusionBlock, &kernel);
        gpu_set_texture(gpu, "velocity", &fluid->pushed);
        gpu_run_pass(gpu, &fluid->half_diffused);
        swap(&fluid->pushed, &fluid->half_diffused);
    }
}

void fluid_project(Gpu *gpu, const Fluid *fluid, float seconds) {
    const struct PressureLevel *finest = &fluid->pressure.levels[0];
    gpu_use_pass(gpu, "fluid/inflow.glsl", NULL);
    gpu_set_texture(gpu, "velocity", &fluid->pushed);
    gpu_run_pass(gpu, &finest->source);

    pressure_solve(gpu, &fluid->pressure);

    gpu_use_pass(gpu, "fluid/project.glsl", NULL);
    gpu_set_texture(gpu, "velocity", &fluid->pushed);
    gpu_set_texture(gpu, "pressure", &finest->pressure);
    gpu_run_pass(gpu, &fluid->velocity);

    gpu_use_pass(gpu, "fluid/trace.glsl", NULL);
    gpu_set_block(gpu, FluidBlock, &(FluidBlock){.seconds = seconds});
    gpu_set_texture(gpu, "velocity", &fluid->velocity);
    gpu_run_pass(gpu, &fluid->motion);
}

void fluid_step(Gpu *gpu, Fluid *fluid, const FluidStep *step) {
    FluidBlock block = block_for(fluid, step);
    carry(gpu, fluid, &block, step->movement.field, "fluid/dye.glsl", &fluid->next_dye);
    swap(&fluid->dye, &fluid->next_dye);
    balance_dye(gpu, fluid, step, &block);
    gpu_end_stage(gpu, "dye");
    if (step->confinement > 0) find_swirl(gpu, fluid);
    carry(gpu, fluid, &block, step->movement.field, "fluid/advect.glsl", &fluid->pushed);
    if (step->viscosity > 0) diffuse(gpu, fluid, step);
    gpu_end_stage(gpu, "velocity");
    fluid_project(gpu, fluid, step->seconds);
    gpu_end_stage(gpu, "pressure");
    fluid->steps++;
}
