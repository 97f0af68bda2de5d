// Where the camera is: it eases toward its settings, and sways by itself.
#pragma once

#include "input/event.h"
#include "scene/scene.h"

typedef struct {
    float yaw, pitch, zoom; // as in the settings
    float sway;             // the drift setting
} Orbit;

// Writes an EVENT_ORBIT or EVENT_ZOOM into the camera's settings.
void orbit_apply(Settings *settings, const Event *event);

// Without time to ease in, it arrives at once.
void orbit_advance(Orbit *orbit, const Settings *settings, float seconds);

CameraParams orbit_camera(const Orbit *orbit, const SceneHost *host, const SceneView *view);
