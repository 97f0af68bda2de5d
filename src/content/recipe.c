#include "content/recipe.h"

enum { LEAST_PICTURE_PIXELS = 6000000, LARGEST_PICTURE_SIDE = 8192 };

Recipe recipe_of(const ContentHost *host) {
    const Settings *settings = host->settings;
    Size frame = *host->size;
    int side = MIN(LARGEST_PICTURE_SIDE, host->gpu->largest_texture);
    int64_t most = MIN(MOST_SITES, (int64_t)SITES_IN_ROW * host->gpu->largest_texture);
    Recipe recipe = {
        .sites = (uint32_t)CLAMP(settings->particles, LEAST_SITES, most),
        .seed = (uint32_t)settings->seed,
        .particles = host->base->particles,
        .up = settings->up == UP_AUTO && settings->z_up ? UP_Z : settings->up,
        .picture_size = {MIN(frame.width, side), MIN(frame.height, side)},
    };
    // A picture has detail to spare for zooming, in steps so coarse that resizing seldom reloads
    // it.
    size_t pixels = LEAST_PICTURE_PIXELS;
    while (pixels < 2 * (size_t)frame.width * (size_t)frame.height) pixels *= 4;
    recipe.pixels = (uint32_t)MIN(pixels, recipe.sites);
    g_strlcpy(recipe.font, settings->font, sizeof recipe.font);
    g_strlcpy(recipe.clip, settings->clip, sizeof recipe.clip);
    return recipe;
}

Load *recipe_load(const Recipe *recipe, const Entry *entry) {
    return load_shape(&(ShapeRequest){
        .kind = entry->kind,
        .text = entry->text,
        .builtin = entry->builtin,
        .font = recipe->font,
        .sites = recipe->sites,
        .pixels = recipe->pixels,
        .seed = recipe->seed,
        .up = recipe->up,
        .clip = recipe->clip,
    });
}

bool recipes_look_alike(const Recipe *a, const Recipe *b, const Entry *entry) {
    if (entry->kind == SOURCE_FILE) return a->up == b->up && g_str_equal(a->clip, b->clip);
    bool is_text = entry->kind == SOURCE_TEXT || entry->builtin == BUILTIN_NAME;
    return !is_text || g_str_equal(a->font, b->font);
}

bool recipe_is_current(const Recipe *begun, const Recipe *now, bool is_picture) {
    if (is_picture) return size_equal(begun->picture_size, now->picture_size);
    return begun->particles == now->particles && begun->seed == now->seed;
}

bool recipe_serves(const Recipe *made, const Recipe *now, const Shape *shape) {
    if (shape->form == SHAPE_FLAT)
        return made->pixels == now->pixels || (shape->is_complete && shape->count <= now->pixels);
    return made->seed == now->seed &&
           (made->sites == now->sites || (shape->is_complete && shape->count <= now->sites));
}
