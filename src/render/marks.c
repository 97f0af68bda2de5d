#include "render/marks.h"

#include <cglm/cglm.h>

// The eye's volume reaches this far before and behind the origin.
static const float eye_reach = 1.8f;

// In world units. Fewer particles are wider, so that they still cover the same forms; more grow
// finer only slowly, since a pixel is the limit. A thread is half as wide as a dot at a million,
// and as wide at a hundred million.
static float diameter_of(const Settings *settings, const DrawStyle *style, size_t count) {
    if (style->diameter > 0) return style->diameter;
    float millions = fmaxf((float)count, WIDEST_COUNT) / 1e6f;
    float dot = settings->particle_size / 540 * powf(millions, millions < 1 ? -0.5f : -0.25f);
    return style->has_threads ? dot * glm_clamp(0.5f * powf(millions, 0.15f), 0.5f, 1) : dot;
}

void light_direction(const Settings *settings, vec3 toward) {
    float angle = glm_rad(settings->light_angle), height = glm_rad(settings->light_height);
    glm_vec3_copy((vec3){sinf(angle) * cosf(height), sinf(height), cosf(angle) * cosf(height)},
                  toward);
}

static void aim_light(const Settings *settings, MarkParams *params) {
    float *from = params->to_light_from;
    light_direction(settings, from);
    mat4 view, box;
    glm_lookat(GLM_VEC3_ZERO, (vec3){-from[0], -from[1], -from[2]}, GLM_YUP, view);
    glm_translate_make(box, (vec3){0.5f, 0.5f, 0.5f});
    glm_scale(box, (vec3){0.5f / LIGHT_REACH, 0.5f / LIGHT_REACH, -0.5f / LIGHT_REACH});
    glm_mat4_mul(box, view, params->to_light);
}

Marks marks_plan(const ParticleJob *job, const Settings *settings, const DrawStyle *style,
                 Band band, Framing framing, float shutter) {
    const CameraParams *camera = &job->camera;
    size_t count = job->particles->count;
    float pixels = (float)MIN(band.frame.width, band.frame.height) / 2 * (1 - framing.shrink);
    float pixels_a_unit = pixels * camera_magnification(camera);
    float nearest = fmaxf(camera->distance - eye_reach, 0), depth_scale = 0.5f / eye_reach;
    Marks marks = {
        .job = job,
        .band = band,
        .shift = framing.shift,
        .params =
            {
                .eye_depths = {depth_scale, -nearest * depth_scale},
                .pixels = pixels,
                .diameter = pixels_a_unit * diameter_of(settings, style, count),
                .variation = settings->size_variation,
                .gain = 1 / (NEAREST_GAIN * (1 + 2 * settings->size_variation)),
                .aperture = settings->depth_of_field * 0.3f * pixels,
                .focus = fmaxf(camera->distance - settings->focus, 0.1f),
                .shutter = shutter,
                .shadow = settings->shadow,
                .stray = 1.3f,
            },
        .density = (float)count / (float)band.frame.width / (float)band.frame.height,
        .needs_coverage = style->finish != FINISH_GLOW,
        .is_spread = style->is_spread,
        .is_solid = style->finish == FINISH_PAINT,
        .averages = style->finish >= FINISH_SMOKE,
    };
    aim_light(settings, &marks.params);
    marks.area = style->area * (style->finish == FINISH_PAINT ? 1 : settings->intensity);
    marks.view_area =
        4 * camera->half_frame[0] * camera->half_frame[1] / glm_pow2(camera_magnification(camera));
    marks.scale = marks.area * glm_pow2(pixels_a_unit) / fmaxf((float)count, BRIGHTEST_COUNT) /
                  marks.params.gain;
    return marks;
}

bool marks_use(const Marks *marks, const Film *film, ProgramParams program) {
    MarkParams params = marks->params;
    Size extent = film_extent(film);
    float shift = film->widens ? 0.5f : 0;
    params.centre[0] = (float)marks->band.frame.width * (0.5f + marks->shift) + shift;
    params.centre[1] = (float)marks->band.frame.height / 2 + shift - (float)marks->band.bottom;
    params.film_width = (uint)extent.width;
    params.film_height = (uint)extent.height;
    params.film_size[0] = (float)extent.width;
    params.film_size[1] = (float)extent.height;

    g_autofree char *defines = g_strconcat(
        program.parts.defines ? program.parts.defines : "", params.variation > 0 ? " VARIES" : "",
        params.aperture > 0 ? " DEFOCUSES" : "", params.shutter > 0 ? " STREAKS" : "",
        params.stroke > 0 ? " STROKES" : "", marks->averages ? " AVERAGES" : "",
        marks->light_volume ? " SHADOWS" : "", marks->eye_volume ? " OCCLUDES" : "", NULL);
    program.parts.defines = defines;
    if (!particles_use(marks->job, program)) return false;
    Gpu *gpu = marks->job->gpu;
    gpu_set_block(gpu, MarkParams, &params);
    if (marks->light_volume) gpu_set_texture(gpu, "light_volume", marks->light_volume);
    if (marks->eye_volume) gpu_set_texture(gpu, "eye_volume", marks->eye_volume);
    return true;
}
