#include "shape/picture_palette.h"

#include <cglm/vec3.h>

enum { LEVELS = 16, BINS = LEVELS * LEVELS * LEVELS, ROUNDS = 4 };

// Colours closer than this, in steps of 8-bit sRGB, count as one.
static const float LEAST_DISTANCE = 32;

// A weighted sum of colours.
typedef struct {
    vec3 sum;
    float weight;
} Cluster;

typedef struct {
    vec3 colour;
    float weight;
} Swatch;

static void cluster_add(Cluster *cluster, vec3 colour, float weight) {
    glm_vec3_muladds(colour, weight, cluster->sum);
    cluster->weight += weight;
}

// The picture's colours, binned. Vivid ones weigh more: they are what a picture is remembered by.
static int gather(const Picture *picture, Swatch swatches[BINS]) {
    g_autofree Cluster *bins = g_new0(Cluster, BINS);
    for (size_t i = 0; i < (size_t)picture->size.width * (size_t)picture->size.height; i++) {
        Rgba pixel = picture->pixels[i];
        vec3 colour = {pixel.red, pixel.green, pixel.blue};
        float chroma = glm_vec3_max(colour) - glm_vec3_min(colour);
        int bin =
            (pixel.red / LEVELS * LEVELS + pixel.green / LEVELS) * LEVELS + pixel.blue / LEVELS;
        if (pixel.alpha >= 128) cluster_add(&bins[bin], colour, 16 + chroma);
    }
    int count = 0;
    for (int i = 0; i < BINS; i++) {
        if (bins[i].weight == 0) continue;
        glm_vec3_divs(bins[i].sum, bins[i].weight, swatches[count].colour);
        swatches[count++].weight = bins[i].weight;
    }
    return count;
}

static int nearest(vec3 colour, vec3 *centres, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (glm_vec3_distance2(colour, centres[i]) < glm_vec3_distance2(colour, centres[best]))
            best = i;
    return best;
}

// The swatch that `centres` stand for worst, or NULL if all are near one.
static Swatch *least_served(Swatch *swatches, int swatch_count, vec3 *centres, int count) {
    Swatch *worst = NULL;
    float worst_loss = 0;
    for (Swatch *swatch = swatches; swatch < swatches + swatch_count; swatch++) {
        float distance = LEAST_DISTANCE;
        if (count > 0)
            distance =
                glm_vec3_distance(swatch->colour, centres[nearest(swatch->colour, centres, count)]);
        float loss = swatch->weight * distance * distance;
        if (distance < LEAST_DISTANCE || loss <= worst_loss) continue;
        worst = swatch;
        worst_loss = loss;
    }
    return worst;
}

// One round of k-means.
static void refine(Swatch *swatches, int swatch_count, vec3 *centres, int count) {
    g_autofree Cluster *clusters = g_new0(Cluster, (size_t)count);
    for (Swatch *swatch = swatches; swatch < swatches + swatch_count; swatch++)
        cluster_add(&clusters[nearest(swatch->colour, centres, count)], swatch->colour,
                    swatch->weight);
    for (int i = 0; i < count; i++)
        if (clusters[i].weight > 0) glm_vec3_divs(clusters[i].sum, clusters[i].weight, centres[i]);
}

static int by_luma(const void *a, const void *b) {
    const Colour *first = a, *second = b;
    return 21 * (first->red - second->red) + 72 * (first->green - second->green) +
           7 * (first->blue - second->blue);
}

int picture_palette(const Picture *picture, Colour *colours, int most) {
    g_autofree Swatch *swatches = g_new(Swatch, BINS);
    int swatch_count = gather(picture, swatches), count = 0;
    g_autofree vec3 *centres = g_new(vec3, (size_t)most);
    for (; count < most; count++) {
        Swatch *swatch = least_served(swatches, swatch_count, centres, count);
        if (!swatch) break;
        glm_vec3_copy(swatch->colour, centres[count]);
    }
    if (count == 0) return 0;
    for (int round = 0; round < ROUNDS; round++) refine(swatches, swatch_count, centres, count);
    for (int i = 0; i < count; i++)
        colours[i] = (Colour){(uint8_t)lroundf(centres[i][0]), (uint8_t)lroundf(centres[i][1]),
                              (uint8_t)lroundf(centres[i][2])};
    qsort(colours, (size_t)count, sizeof *colours, by_luma);
    return count;
}
