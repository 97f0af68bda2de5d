#include "engine/count.h"

#include <math.h>

// An automatic count at a share of 1, and an output's least.
static const double usual_count = 1e6;

// Particles to a pixel that leave no grain: in focus, and in the discs of a wide lens.
static const double sharp_density = 16, blurred_density = 48;

int64_t count_most_automatic(const EngineParams *params) {
    // A change of count needs the old particles beside the new, and other programs need room too.
    double room = (double)gpu_free_bytes(params->gpu) / 4 / PARTICLE_BYTES;
    if (params->is_live) return (int64_t)room;
    double density = params->settings->depth_of_field > 0 ? blurred_density : sharp_density;
    double wanted = density * params->size.width * params->size.height;
    return (int64_t)fmin(CLAMP(wanted, usual_count, params->gpu->tuning->most_particles), room);
}

int64_t count_of_frame(const Engine *engine, const Settings *base) {
    double count = (double)base->particles;
    if (base->particles == AUTO_COUNT)
        count = fmin(engine->host.is_live ? usual_count * engine->share : INFINITY,
                     (double)engine->most_automatic);
    else if (!engine->count_is_set || engine->share == 0)
        count *= fmin(engine->share, 1);
    return (int64_t)fmax(ceil(count), 1);
}

double count_most_share(const Engine *engine) {
    return engine->base.particles == AUTO_COUNT ? (double)engine->most_automatic / usual_count : 1;
}
