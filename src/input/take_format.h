// What the reader, player and recorder of takes agree on.
#pragma once

#include "input/take.h"

// The first line of a recording.
#define TAKE_BANNER "# A curlfield take: curlfield --replay FILE"

// Times are written to the microsecond, so a line this close to a frame belongs to it.
#define TAKE_SAME_TIME 1e-6

// What happens during a pause is written this long after the frame before it.
#define TAKE_PAUSE_DELAY 3e-6

// The ranges of a line's numbers.
#define TAKE_MOST_SECONDS 1e6
#define TAKE_MOST_TURN 1000.0
#define TAKE_MOST_ZOOM 100.0

// The kinds of event that takes hold.
enum { TAKE_EVENTS = EVENT_SHARE };

extern const char *const take_event_words[TAKE_EVENTS];
extern const char *const take_state_words[POINTER_REPEL + 1];
extern const char *const take_switch_words[2];
extern const char *const take_curve_words[CURVE_OUT + 1];

typedef struct Cue {
    double time;
    double span; // orbit and zoom are spread over this many seconds from `time`
    Event event;
    SettingId setting;      // an EVENT_SET or _EASE has this one setting...
    size_t value_size;      // ...whose field is this many bytes at `event.text`
    bool joins;             // it changes together with the cue before
    const struct Cue *next; // of the same pointer
} Cue;

// An orbit or zoom that is under way.
typedef struct {
    const Cue *cue;
    double sent; // 0 to 1
} Glide;

struct Take {
    TakeOutline outline;
    GArray *cues, *shapes, *conditions, *songs;
    GHashTable *presets; // SettingsPatch, by name
    GStringChunk *texts;
    GHashTable *failed; // paths
    bool is_pinned[SETTING_COUNT], is_mute;
    struct TakeHead {
        guint cue;                          // the next to send
        const Cue *pointers[MOST_POINTERS]; // the last sent
        Glide orbit, zoom;
    } head;
};

// Whether `text`, which is cut up in place, is a take of any release.
bool take_is_recognised(char *text);

enum { TAKE_MOST_MEGABYTES = 256 };
