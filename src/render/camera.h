// A camera that orbits the origin. At rest, the frame's short side spans -1 to 1 there.
#pragma once

#include "base/size.h"
#include "lib/camera.h"

typedef struct {
    float yaw, pitch; // radians
    float zoom;       // moves the camera in
    float lens;       // magnifies without moving it
    bool is_flat;     // looks along Z without perspective, whatever else is set
} Pose;

// Moves the picture out from under something that hides a part of it. Zero leaves it in place.
typedef struct {
    float shift;  // to the right, as a share of the frame's width
    float shrink; // the share of its size that it loses
} Framing;

CameraParams camera_of_pose(const Pose *pose, Size frame);

// A frame that a scene fills shows the same area of it, whatever its shape. This is its width
// against that of 16:9; its height is the inverse.
float frame_widening(Size frame);

// Screen units to a world unit at the origin.
float camera_magnification(const CameraParams *camera);

// The point under a screen position, at the origin's depth.
void camera_unproject(const CameraParams *camera, const vec2 screen, vec3 world);

// World to OpenGL's clip space, column-major.
void camera_view_projection(const CameraParams *camera, float matrix[16]);
