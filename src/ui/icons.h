// Line icons, sharp at any scale.
#pragma once

#include "ui/gui.h"

typedef enum {
    ICON_PAUSE,
    ICON_PLAY,
    ICON_RESET,
    ICON_CLEAR,
    ICON_PHOTO,
    ICON_RECORD,
    ICON_STOP,
    ICON_FULLSCREEN,
    ICON_CAMERA,
    ICON_FOLDER,
    ICON_SLIDERS,
    ICON_HELP,
    ICON_CLOSE,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_DOWN,
    ICON_UP,
    ICON_MORE,
    ICON_SEARCH,
    ICON_PLUS,
    ICON_MINUS,
    ICON_WAVE,
} Icon;

// Sixteen points across, in the middle of `box`.
void icon_draw(Icon icon, Box box, Ink ink);
