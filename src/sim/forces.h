// Turns the pointers' strokes into the forces that shaders apply.
#pragma once

#include "input/pointers.h"
#include "lib/camera.h"
#include "sim/params.h"

StepParams forces_of_strokes(const Strokes *strokes, const Settings *settings,
                             const CameraParams *camera, float seconds);
