// The plan of a shot: moments of settings and camera, and the seconds from each to the next.
#pragma once

#include "input/opening.h"

enum { MOST_MOMENTS = 24 };

// Zero is empty.
typedef struct {
    int count;
    struct Moment {
        Settings settings;
        float seconds; // since the moment before
    } each[MOST_MOMENTS];
} Storyboard;

// False if it is full.
bool storyboard_keep(Storyboard *board, const Settings *settings);
void storyboard_remove(Storyboard *board, int index);

// What belongs to the look of a moment, and not to the machine.
SettingsPatch storyboard_look(const Storyboard *board, int index);

// Writes it as a take that has the shapes, song and machine settings of `opening`.
bool storyboard_save(const Storyboard *board, Opening opening, const char *path, GError **error);
