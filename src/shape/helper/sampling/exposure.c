#include "shape/helper/sampling/exposure.h"

#include "shape/helper/pictures/picture.h"

// A ground, such as the disc of a badge, needs only to show its edge. A line must be read, against
// the background and against the colours beside it.
enum { UNSEEN = 1, QUEUED = 2, GROUND = 12, LINE = 70, ALONE = 255 };

typedef struct {
    uint32_t *pixels; // their indices
    size_t count;
    size_t open, closed; // lengths of its outline along the background, and along other colours
    size_t alpha;        // summed
} Part;

// Artwork is made of a few colours, and a photograph is not.
static bool is_artwork(const Picture *picture) {
    enum { BINS = 16 * 16 * 16, LEAST_SHARE = 100 };
    g_autofree size_t *bins = g_new0(size_t, BINS);
    size_t visible = 0, flat = 0, count = pixels_in(picture->size);
    for (size_t i = 1; i < count; i++) {
        Rgba c = picture->pixels[i];
        if (c.alpha < 255) continue;
        visible++;
        if (memcmp(&c, &picture->pixels[i - 1], sizeof c) == 0)
            bins[c.red / 16 * 256 + c.green / 16 * 16 + c.blue / 16]++;
    }
    for (int i = 0; i < BINS; i++)
        if (bins[i] > visible / LEAST_SHARE) flat += bins[i];
    return 2 * flat > visible;
}

// All dark colours vanish together, and so do all pale ones.
static bool is_alike(Rgba a, Rgba b) {
    enum { DARK = 100, PALE = 190, NEAR = 40 };
    if (MAX(a.red, MAX(a.green, a.blue)) < DARK) return MAX(b.red, MAX(b.green, b.blue)) < DARK;
    if (MIN(a.red, MIN(a.green, a.blue)) > PALE) return MIN(b.red, MIN(b.green, b.blue)) > PALE;
    return abs(a.red - b.red) < NEAR && abs(a.green - b.green) < NEAR &&
           abs(a.blue - b.blue) < NEAR;
}

static void fill(const Picture *picture, uint32_t seed, uint8_t *marks, Part *part) {
    uint32_t width = (uint32_t)picture->size.width, all = (uint32_t)pixels_in(picture->size);
    *part = (Part){.pixels = part->pixels, .count = 1};
    part->pixels[0] = seed;
    marks[seed] = QUEUED;
    for (size_t i = 0; i < part->count; i++) {
        uint32_t at = part->pixels[i], x = at % width;
        part->alpha += picture->pixels[at].alpha;
        uint32_t sides[] = {x > 0 ? at - 1 : all, x + 1 < width ? at + 1 : all, at - width,
                            at + width};
        for (int side = 0; side < 4; side++) {
            uint32_t next = sides[side];
            if (next >= all || picture->pixels[next].alpha < LEAST_ALPHA) {
                part->open++;
            } else if (marks[next] == UNSEEN &&
                       is_alike(picture->pixels[seed], picture->pixels[next])) {
                marks[next] = QUEUED;
                part->pixels[part->count++] = next;
            } else if (marks[next] != QUEUED) {
                part->closed++;
            }
        }
    }
}

static uint8_t exposure_of(const Part *part, bool is_in_artwork, double thin) {
    double outline = (double)(part->open + part->closed), open = (double)part->open / outline;
    bool is_faint = part->alpha < 128 * part->count; // a soft shadow, or a stray hair
    if (open > 0.85) return is_faint && !is_in_artwork && (double)part->count < thin ? 0 : ALONE;
    if (!is_in_artwork || is_faint || open < 0.15) return 0;
    return open > 0.3 && 2 * (double)part->count / outline < thin ? LINE : GROUND;
}

uint8_t *exposure_of_pixels(const Picture *picture) {
    size_t all = pixels_in(picture->size), visible = picture_count_visible(picture);
    uint8_t *marks = g_malloc0(all);
    if (visible == all) return marks;
    for (size_t i = 0; i < all; i++)
        if (picture->pixels[i].alpha >= LEAST_ALPHA) marks[i] = UNSEEN;
    bool is_in_artwork = is_artwork(picture);
    double thin = 0.05 * MAX(picture->size.width, picture->size.height);
    g_autofree uint32_t *queue = g_new(uint32_t, visible + 1);
    Part part = {.pixels = queue};
    for (uint32_t seed = 0; seed < all; seed++) {
        if (marks[seed] != UNSEEN) continue;
        fill(picture, seed, marks, &part);
        uint8_t exposure = exposure_of(&part, is_in_artwork, thin);
        for (size_t i = 0; i < part.count; i++) marks[queue[i]] = exposure;
    }
    return marks;
}
