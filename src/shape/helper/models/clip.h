// Clips: choosing one, and what its channels say at a time.
#pragma once

#include "shape/helper/models/assembly.h"

typedef struct {
    const char *name; // may be empty
    bool has_length;
} ClipEntry;

// The index of the clip that ShapeRequest.clip asks for, or -1 for none. It warns if there is no
// such clip, and takes the first.
int clip_choose(const ClipEntry *clips, size_t count, const char *wish);

bool channel_is_constant(const Channel *channel);

void channel_apply(const Channel *channel, double time, Node *node);
