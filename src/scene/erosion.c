#include "scene/erosion.h"

#include <cglm/cglm.h>

// A particle is shed this many times in one of its lives.
enum { SHEDDINGS = 2 };

// Seconds: the longest wait between two moves of one retreat, and the turn from leaving to
// arriving.
static const double retreat_gap = 0.3, turning_seconds = 0.4;

// Units a second. A wind of this speed replaces the draught wholly.
static const float draught_speed = 0.42f;

// The front is through early, so that the last particles have time to fly before all is gone at 1.
static float front_at(float erode) {
    return erode + 0.4f * powf(erode, 5);
}

static void aim(ErosionParams *params, const Settings *settings, const ShapePlacing *placing) {
    float angle = glm_rad(settings->erode_angle);
    vec2 way = {cosf(angle), sinf(angle)};
    float across = fabsf(way[0]) / placing->to_box[0] + fabsf(way[1]) / placing->to_box[1];
    glm_vec2_scale(way, 0.5f / across, params->way);
    params->order = (int)settings->erode_by;

    float draught = fmaxf(draught_speed - hypotf(settings->wind, settings->lift), 0);
    bool is_round = settings->erode_by == ERODE_OUTWARD || settings->erode_by == ERODE_INWARD;
    glm_vec2_scale(way, is_round ? 0 : -draught, params->draught);
    params->draught[2] = is_round ? draught : 0;
}

static void follow_retreat(Erosion *erosion, double seconds) {
    ErosionParams *params = &erosion->params;
    if (params->front < params->front_before)
        erosion->receding = retreat_gap;
    else
        erosion->receding = params->front > params->front_before ? 0 : erosion->receding - seconds;
    // With nothing in the air, there is nothing to turn.
    bool is_clear = params->presence < 0.05f || params->front_before <= 0;
    float turn = is_clear ? 1 : (float)(seconds / turning_seconds);
    params->gathering = glm_clamp_zo(params->gathering + (erosion->receding > 0 ? turn : -turn));
    if (seconds <= 0) erosion->receding = params->gathering = 0;
}

bool erosion_advance(Erosion *erosion, const Settings *settings, const ShapePlacing *placing,
                     const BirthClock *births, double seconds) {
    ErosionParams *params = &erosion->params, old = *params;
    params->front_before = params->front;
    params->front = front_at(settings->erode);
    aim(params, settings, placing);
    bool has_moved = params->front != old.front || params->order != old.order ||
                     !glm_vec2_eqv(params->way, old.way);
    if (seconds > 0 || has_moved) follow_retreat(erosion, seconds);
    params->is_still = !has_moved && params->gathering <= 0;
    params->presence = settings->reduce_motion ? 0 : 1 - glm_smoothstep(0.76f, 1, settings->erode);
    params->life = births->life / SHEDDINGS;
    params->clock = births->now * SHEDDINGS;
    params->ticks = (uint)MIN((uint64_t)births->ticks * SHEDDINGS, UINT32_MAX);
    return has_moved && erosion_is_on(erosion);
}
