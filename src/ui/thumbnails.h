// Small pictures of presets. This same program draws each once, beside the window and one at a
// time, into the user's cache.
#pragma once

#include "gpu/memory.h"
#include "settings/settings.h"

typedef struct Thumbnails Thumbnails;

Thumbnails *thumbnails_create(Gpu *gpu);
void thumbnails_destroy(Thumbnails *thumbnails);

// What tells one picture from another. Free with g_free.
char *thumbnail_key(const char *name, const Settings *look);

// The texture, top row first, or 0 until there is one.
GLuint thumbnails_find(Thumbnails *thumbnails, const char *key, const char *name);

// Reads the pictures that have been asked for and, if it `may_draw`, draws those that are missing.
// True if one has arrived.
bool thumbnails_tend(Thumbnails *thumbnails, bool may_draw);

bool thumbnails_are_drawing(const Thumbnails *thumbnails);
