#pragma once
#include "lib/shared.h"

BLOCK(StampParams, stamp, {
    uint round; // differs from one stamp to the next
    float count;
    float slices;
});
