// With G_MESSAGES_DEBUG=curlfield, the window logs its health every second, for scripts/soak and
// for reports of faults.
#pragma once

#include <stdbool.h>

#define CENSUS_DOMAIN "curlfield"

bool census_is_wanted(void);

// The buffers, textures, framebuffers, vertex arrays and queries of the current context.
int census_count_objects(void);
