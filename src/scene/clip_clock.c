#include "scene/clip_clock.h"

#include <math.h>

void clip_clock_advance(ClipClock *clock, const SceneHost *host, GpuShape *gpu_shape,
                        double seconds) {
    if (!gpu_shape || gpu_shape->shape.motion.frames < 2) return;
    const Motion *motion = &gpu_shape->shape.motion;
    // In a loop the speed decides the phase, which a drive would make jump.
    const Settings *settings = host->loop_seconds > 0 ? host->undriven : host->settings;
    double rate = (double)settings->clip_speed / motion->seconds, before = clock->phase;
    bool is_new = clock->edition != gpu_shape->edition;
    if (host->loop_seconds > 0) {
        double plays =
            rate == 0 ? 0 : copysign(fmax(round(fabs(rate) * host->loop_seconds), 1), rate);
        clock->phase = plays * host->time / host->loop_seconds;
    } else {
        clock->phase = (is_new ? 0 : before) + rate * seconds;
    }
    clock->edition = gpu_shape->edition;
    gpu_motion_pose(host->gpu, &gpu_shape->motion, motion, is_new ? clock->phase : before,
                    clock->phase, &gpu_shape->places);
}
