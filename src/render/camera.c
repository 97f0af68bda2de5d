#include "render/camera.h"

#include <cglm/cglm.h>
#include <string.h>

static const float resting_distance = 4;

CameraParams camera_of_pose(const Pose *pose, Size frame) {
    Pose seen = pose->is_flat ? (Pose){.zoom = 1, .lens = 1} : *pose;
    float focal = resting_distance * seen.lens, aspect = size_aspect(frame);
    CameraParams camera = {
        .half_frame = {fmaxf(aspect, 1), fmaxf(1 / aspect, 1)},
        .distance = resting_distance / seen.zoom,
    };
    vec3 back = {sinf(seen.yaw) * cosf(seen.pitch), sinf(seen.pitch),
                 cosf(seen.yaw) * cosf(seen.pitch)};
    vec3 right = {cosf(seen.yaw), 0, -sinf(seen.yaw)}, up;
    glm_vec3_cross(back, right, up);
    for (int axis = 0; axis < 3; axis++) {
        camera.to_screen[axis][0] = right[axis] * focal;
        camera.to_screen[axis][1] = up[axis] * focal;
        camera.to_screen[axis][3] = pose->is_flat ? 0 : -back[axis];
        camera.right[axis] = right[axis] / focal;
        camera.up[axis] = up[axis] / focal;
    }
    camera.to_screen[3][3] = camera.distance;
    return camera;
}

float frame_widening(Size frame) {
    return sqrtf(glm_clamp(size_aspect(frame), 1.f / 6, 6) * 9 / 16);
}

float camera_magnification(const CameraParams *camera) {
    return 1 / (glm_vec3_norm((float *)camera->up) * camera->distance);
}

void camera_unproject(const CameraParams *camera, const vec2 screen, vec3 world) {
    for (int axis = 0; axis < 3; axis++)
        world[axis] =
            (camera->right[axis] * screen[0] + camera->up[axis] * screen[1]) * camera->distance;
}

void camera_view_projection(const CameraParams *camera, float matrix[16]) {
    memcpy(matrix, camera->to_screen, sizeof camera->to_screen);
    for (int column = 0; column < 4; column++) {
        matrix[column * 4] /= camera->half_frame[0];
        matrix[column * 4 + 1] /= camera->half_frame[1];
        matrix[column * 4 + 2] = matrix[column * 4 + 3] - (column == 3 ? 2 * NEAREST_DEPTH : 0);
    }
}
