// Marks as point sprites, blended into the film. The particles are read as vertex attributes.
#pragma once

#include "render/marks.h"

void sprites_draw(Marks marks, Film *film);
