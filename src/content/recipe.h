// What a loaded entry depends on beside its source, and so when it must be loaded again.
#pragma once

#include "content/entries.h"
#include "content/fetch.h"

typedef struct {
    uint32_t sites, pixels, seed;
    int64_t particles; // in the base settings
    char font[SETTING_TEXT_SIZE];
    UpAxis up;
    char clip[SETTING_TEXT_SIZE];
    Size picture_size;
} Recipe;

Recipe recipe_of(const ContentHost *host);

// Starts to load the entry as a shape.
Load *recipe_load(const Recipe *recipe, const Entry *entry);

// Whether the entry's shape would be the same in all but its sampling.
bool recipes_look_alike(const Recipe *a, const Recipe *b, const Entry *entry);

// Whether a load that began with `begun` is still worth its wait. Automatic quality does not make
// it start again; the shape is refined afterwards.
bool recipe_is_current(const Recipe *begun, const Recipe *now, bool is_picture);

// Whether a shape that was `made` so is sampled as `now` asks.
bool recipe_serves(const Recipe *made, const Recipe *now, const Shape *shape);
