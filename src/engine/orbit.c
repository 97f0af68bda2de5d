#include "engine/orbit.h"

#include "render/camera.h"

#include <cglm/util.h>

static const float degrees_a_frame_height = 150;
static const float easing_seconds = 0.06f;

// The sway is a figure of eight, this many radians wide to either side.
static const double sway_seconds = 80, sway_radians = 0.22;

static float within_range(SettingId id, float value) {
    return glm_clamp(value, (float)setting_table[id].min, (float)setting_table[id].max);
}

void orbit_apply(Settings *settings, const Event *event) {
    if (event->kind == EVENT_ZOOM) {
        settings->zoom = within_range(SETTING_zoom, settings->zoom * exp2f(event->x));
        return;
    }
    settings->yaw =
        (float)remainder(settings->yaw - (double)event->x * degrees_a_frame_height, 360);
    settings->pitch =
        within_range(SETTING_pitch, settings->pitch + event->y * degrees_a_frame_height);
}

void orbit_advance(Orbit *orbit, const Settings *settings, float seconds) {
    float left = seconds > 0 ? expf(-seconds / easing_seconds) : 0;
    orbit->yaw = settings->yaw + remainderf(orbit->yaw - settings->yaw, 360) * left;
    orbit->pitch = glm_lerp(settings->pitch, orbit->pitch, left);
    orbit->zoom = glm_lerp(settings->zoom, orbit->zoom, left);
    orbit->sway = glm_lerp(settings->reduce_motion ? 0 : settings->drift, orbit->sway, left);
}

CameraParams orbit_camera(const Orbit *orbit, const SceneHost *host, const SceneView *view) {
    // A loop sways once, and less far if it is short, to keep the pace.
    double period = host->loop_seconds > 0 ? host->loop_seconds : sway_seconds;
    double angle = 2 * G_PI * host->time / period;
    double sway = view->sways * orbit->sway * sway_radians * fmin(period / sway_seconds, 1);
    float aspect = size_aspect(host->size);
    Pose pose = {
        .yaw = glm_rad(orbit->yaw) + (float)(sway * sin(angle)),
        .pitch = glm_rad(orbit->pitch) + (float)(sway * 0.3 * sin(2 * angle)),
        .zoom = orbit->zoom,
        // The frame then shows the same area of the scene, whatever its shape.
        .lens = view->fills_frame ? sqrtf(fmaxf(aspect, 1 / aspect) * 9 / 16) : 1,
        .is_flat = view->is_flat,
    };
    return camera_of_pose(&pose, host->size);
}
