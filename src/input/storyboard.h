// The plan of a shot or a show: a row of moments, which is saved as a take.
#pragma once

#include "input/opening.h"

enum { MOST_MOMENTS = 64 };

typedef enum {
    BOARD_SHOT, // glides from each moment to the next
    BOARD_SHOW, // stays at each, with the shape that it had, and repeats
    BOARD_KINDS
} BoardKind;

// Zero is an empty shot.
typedef struct {
    BoardKind kind;
    int count;
    struct Moment {
        Settings settings;
        Event shape;   // owns its text, which is NULL if it has none of the user's
        float seconds; // of a shot, since the moment before; of a show, until the next
    } each[MOST_MOMENTS];
} Storyboard;

// False if it is full. `shape` may be NULL.
bool storyboard_keep(Storyboard *board, const Settings *settings, const Event *shape);
void storyboard_remove(Storyboard *board, int index);
void storyboard_clear(Storyboard *board);

// What belongs to the look of a moment, and not to the machine.
SettingsPatch storyboard_look(const Storyboard *board, int index);

// A shot's moments leave the shapes alone.
void storyboard_send_shape(const Storyboard *board, int index, EventSink sink);

// The take has the song and machine settings of `opening`, and for a shot its shapes.
bool storyboard_save(const Storyboard *board, Opening opening, const char *path, GError **error);
