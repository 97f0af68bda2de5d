// What the reader, player and recorder of takes agree on.
#pragma once

#include "input/take.h"

// The first line of a recording.
#define TAKE_BANNER "# A curlfield take: curlfield --replay FILE"

// Times are written to the microsecond, so a line this close to a frame belongs to it.
#define TAKE_SAME_TIME 1e-6

// The ranges of a line's numbers. A drag may leave the frame, but 640 is a pixel count by mistake.
#define TAKE_MOST_SECONDS 1e6
#define TAKE_LEAST_POSITION (-4.0)
#define TAKE_MOST_POSITION 5.0
#define TAKE_MOST_TURN 1000.0
#define TAKE_MOST_ZOOM 100.0

extern const char *const take_event_words[EVENT_CLEAR + 1];
extern const char *const take_state_words[POINTER_REPEL + 1];

typedef struct Cue {
    double time;
    double span; // orbit and zoom are spread over this many seconds from `time`
    Event event;
    const struct Cue *next; // of the same pointer
} Cue;

// An orbit or zoom that is under way.
typedef struct {
    const Cue *cue;
    double sent; // 0 to 1
} Glide;

struct Take {
    TakeOutline outline;
    GArray *cues, *shapes;
    GStringChunk *texts;
    bool is_pinned[SETTING_COUNT];
    struct TakeHead {
        guint cue;                          // the next to send
        const Cue *pointers[MOST_POINTERS]; // the last sent
        Glide orbit, zoom;
    } head;
};
