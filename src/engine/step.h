// A frame: what has arrived comes in, time moves on in steps, and the picture is drawn.
#pragma once

#include "engine/state.h"

// Changes of the shape that come closer than this, in seconds, are blended so that they cannot
// flash.
#define QUICKEST_CUTS 0.4

// The scene's size in a frame of `frame`: all of it, unless a take had another shape just then.
Size step_scene_size(const Engine *engine, Size frame);

bool step_frame(Engine *engine, const FrameParams *params, bool is_pause, GError **error);
