// The palette as the texture that shaders/sim/palette.glsl reads.
#pragma once

#include "gpu/memory.h"
#include "settings/settings.h"

// Makes `ramp` if it is empty, and fills it from the palette and the slow and fast colours.
void ramp_update(Gpu *gpu, Texture *ramp, const Settings *settings);
