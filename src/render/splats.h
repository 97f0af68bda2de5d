// Marks as atomic adds from a compute shader, which can step the particles in the same pass.
#pragma once

#include "render/marks.h"

void splats_draw(Marks marks, Film *film, bool steps);
