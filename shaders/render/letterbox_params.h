#pragma once
#include "lib/shared.h"

BLOCK(LetterboxParams, letterbox, {
    vec4 bars;
    int left; // the picture's columns
    int width;
    float light; // 0 is black
});
