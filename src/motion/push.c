#include "motion/push.h"

// Seconds. No usual frame rate has a frame so near it that rounding could decide.
static const double longest_push = 0.227;

bool movement_push_set(Gpu *gpu, MovementPush *push, const char *word, GError **error) {
    Movement movement;
    if (!movement_parse(word, &movement, error)) return false;
    if (!*word) {
        movement_push_stop(gpu, push);
        return true;
    }
    float speeds[MOVEMENT_CELLS][2];
    for (int i = 0; i < MOVEMENT_CELLS; i++)
        for (int axis = 0; axis < 2; axis++)
            speeds[i][axis] = (float)movement.cells[i][axis] * MOVEMENT_UNIT;
    texture_ensure(gpu, &push->field, GL_RG32F, (Size){MOVEMENT_COLUMNS, MOVEMENT_ROWS});
    texture_write(gpu, &push->field, GL_FLOAT, speeds);
    push->age = 0;
    return true;
}

void movement_push_advance(Gpu *gpu, MovementPush *push, double seconds) {
    push->age += seconds;
    if (push->age > longest_push) movement_push_stop(gpu, push);
}

void movement_push_stop(Gpu *gpu, MovementPush *push) {
    texture_destroy(gpu, &push->field);
}
