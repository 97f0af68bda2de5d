// The weave joins the dots on a film into the threads that they lie on.
//
// A survey of some of the particles maps which way the threads run and how sparse they are. Each
// pixel then gathers the dots along its own thread, as far as their spacing needs, and hardly at
// all across it. Nothing is kept from one frame to the next, so nothing can ghost.
#pragma once

#include "render/marks.h"

// A woven pixel depends on the film this many rows away, in whole cells of the map.
enum { WEAVE_MARGIN = 4 * WEAVE_CELL };

// The film on which `count` particles lie close enough to be joined: the frame, or a smaller one.
Size weave_film_size(Size frame, size_t count);

// Weaves `film`, on which `marks` have just been drawn. `survey` is scratch.
void weave_film(Film *film, Film *survey, const Marks *marks);
