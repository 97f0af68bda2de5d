// The command line, parsed and checked.
#pragma once

#include "base/size.h"
#include "input/event.h"

typedef struct {
    SettingsPatch flags; // the settings given as flags, which override every other source
    Event *shapes;       // FILE and --text, in order
    int shape_count;
    const char *preset, *save_preset, *output, *record, *replay, *hands; // NULL when not given
    Size size;                                                           // zero when not given
    double duration; // seconds; negative when not given
    double fps;      // zero when not given
    int display;
    bool fullscreen, loop, transparent, benchmark;
} Options;
