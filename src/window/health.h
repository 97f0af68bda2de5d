// With G_MESSAGES_DEBUG=curlfield, the window logs its health every second, for scripts/soak and
// for reports of faults.
#pragma once

#include <stdbool.h>

#define HEALTH_DOMAIN "curlfield"

bool health_is_logged(void);

// The buffers, textures, framebuffers, vertex arrays and queries of the current context.
int health_count_objects(void);
