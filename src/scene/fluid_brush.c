#include "scene/fluid_brush.h"

#include "base/random.h"

#include <cglm/cglm.h>

// At a force of 1, the speed that a stroke leaves behind, in short sides a second.
static const float usual_force = 0.85f, hover_share = 0.06f;
static const float usual_opacity = 4;

// In the cycle of colours: what a short side of travel covers, the jump at each press, and the gap
// between the brush's two sides.
static const float cycle_a_side = 0.16f, cycle_a_press = 0.382f, cycle_across = 0.09f;

// Movement before the camera: its opacity a second, and the seconds in which its colour goes
// through the cycle.
static const float movement_opacity = 0.8f;
static const double movement_cycle = 14;

// There and back, so that the cycle has no jump.
static void palette_colour(const Settings *settings, float place, vec3 colour) {
    const Palette *palette = &settings->palette;
    float along = fabsf(remainderf(place, 1)) * 2 * (float)(palette->count - 1);
    vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        int stop = MIN((int)along + i, palette->count - 1);
        Colour chosen = palette->colours[stop];
        if (stop == 0 && settings->slow_colour.is_set) chosen = settings->slow_colour.colour;
        if (stop == palette->count - 1 && settings->fast_colour.is_set)
            chosen = settings->fast_colour.colour;
        colour_to_linear(chosen, ends[i]);
    }
    glm_vec3_lerp(ends[0], ends[1], along - floorf(along), colour);
    // Palettes run to white for their fastest particles; dye that pale would fade through grey.
    float peak = fmaxf(glm_vec3_max(colour), 1e-6f);
    for (int c = 0; c < 3; c++) colour[c] = peak * powf(colour[c] / peak, 1.6f);
}

static void colour_at(const Settings *settings, float place, vec3 colour) {
    if (settings->rainbow) {
        for (int c = 0; c < 3; c++)
            colour[c] = glm_pow2(glm_clamp_zo(2 - 6 * fabsf(remainderf(place - (float)c / 3, 1))));
    } else if (settings->dye_colour.is_set) {
        colour_to_linear(settings->dye_colour.colour, colour);
    } else {
        palette_colour(settings, place, colour);
    }
}

static void load(FluidStroke *stroke, const Settings *settings, float place) {
    colour_at(settings, place - cycle_across / 2, stroke->left);
    colour_at(settings, place + cycle_across / 2, stroke->right);
}

static void point_in_tank(Stroke stroke, float part, const vec2 extent, vec2 point) {
    glm_vec2_lerp(stroke.from, stroke.to, part, point);
    point[0] = point[0] * extent[0];
    point[1] = (1 - point[1]) * extent[1];
}

void brushes_add(Brushes *brushes, const Settings *settings, const Strokes *strokes, float from,
                 float to, const vec2 extent) {
    for (const Stroke *given = strokes->each; given < strokes->each + strokes->count; given++) {
        struct BrushTrack *track = &brushes->tracks[given->pointer];
        bool begins = given->begins && from == 0, paints = given->state == POINTER_ATTRACT;
        FluidStroke part = {
            .opacity = paints ? usual_opacity * glm_pow2(settings->brush_dye) : 0,
            .radius = settings->brush_size,
            .force = usual_force * settings->brush_force *
                     (given->state == POINTER_HOVER ? hover_share : 1),
            .dabs = begins,
        };
        point_in_tank(*given, from, extent, part.from);
        point_in_tank(*given, to, extent, part.to);
        float travel = glm_vec2_distance(part.from, part.to);
        if (begins) track->stroke = 0;
        if (begins && paints) track->place = cycle_a_press * (float)(++brushes->presses % 1000);
        if (travel == 0 && !(begins && paints)) continue;

        if (!track->stroke) {
            if (brushes->count == FLUID_MOST_STROKES) continue;
            load(&part, settings, track->place);
            brushes->strokes[brushes->count] = part;
            track->stroke = ++brushes->count;
        }
        glm_vec2_copy(part.to, brushes->strokes[track->stroke - 1].to);
        track->place = fmodf(track->place + travel * cycle_a_side, 1);
    }
}

FluidMovement brushes_movement(const Settings *settings, const Texture *field, double time) {
    if (!field->id) return (FluidMovement){0};
    FluidMovement movement = {.field = field,
                              .opacity = movement_opacity * glm_pow2(settings->brush_dye),
                              .gain = settings->brush_force};
    float place = (float)fmod(time / movement_cycle, 1);
    colour_at(settings, place - cycle_across, movement.left);
    colour_at(settings, place + cycle_across, movement.right);
    return movement;
}

void brushes_forget_strokes(Brushes *brushes) {
    brushes->count = 0;
    for (int i = 0; i < MOST_POINTERS; i++) brushes->tracks[i].stroke = 0;
}

static float chance(Random *random, float low, float high) {
    return (float)random_between(random, low, high);
}

// A street of vortices zigzags along the tank. Each has wound up a thick and a thin stroke.
FluidStart brushes_opening(const Settings *settings, const vec2 extent) {
    Random random = {(uint64_t)settings->seed};
    int along = extent[1] > extent[0];
    int count = (int)glm_clamp(roundf(extent[along] * 2.8f), 3, FLUID_MOST_VORTICES);
    FluidStart start = {.vortex_count = count,
                        .stroke_count = 2 * count,
                        .age = 3.2f,
                        .is_still = settings->reduce_motion};
    float first_colour = chance(&random, 0, 1);
    for (int i = 0; i < count; i++) {
        float side = i % 2 ? 1 : -1, radius = chance(&random, 0.1f, 0.15f);
        FluidVortex *vortex = &start.vortices[i];
        *vortex =
            (FluidVortex){.radius = radius, .spin = side * chance(&random, 0.36f, 0.46f) / radius};
        vortex->centre[along] =
            extent[along] * ((float)i + 1 + chance(&random, -0.15f, 0.15f)) / (float)(count + 1);
        vortex->centre[!along] = 0.5f + side * chance(&random, 0.1f, 0.19f);

        float angle = chance(&random, 0, GLM_PIf), place = first_colour + (float)i * cycle_a_press;
        for (int thick = 0; thick < 2; thick++) {
            float across = angle + (float)thick * GLM_PI_2f,
                  length = radius * (thick ? 2.6f : 3.6f);
            vec2 arm = {cosf(across) * length, sinf(across) * length};
            FluidStroke *stroke = &start.strokes[thick * count + i];
            *stroke =
                (FluidStroke){.opacity = usual_opacity, .radius = radius * (thick ? 0.6f : 0.16f)};
            glm_vec2_sub(vortex->centre, arm, stroke->from);
            glm_vec2_add(vortex->centre, arm, stroke->to);
            load(stroke, settings, place + (thick ? 0 : 1.5f * cycle_across));
        }
    }
    return start;
}
