// Particles lie on threads, and few of them look like many once they are joined along those.
//
// Threads that lie apart are drawn as lines, each particle as the stroke to its neighbour. In a
// sheet of threads such strokes would be long, and cost ten times a dot: it is woven instead.
#pragma once

#include "render/marks.h"

// Chooses between the two for marks that lie on threads. Very many sharp ones need neither.
void threads_plan(Marks *marks, const DrawStyle *style, bool splats);
