// The command line, parsed and checked.
#pragma once

#include "base/size.h"
#include "input/event.h"

enum { LARGEST_SIDE = 16384 };

typedef struct {
    SettingsPatch flags; // the settings given as flags, which override every other source
    Event *shapes;       // FILE and --text, in order
    int shape_count;
    const char *preset, *save_preset, *output, *record, *replay, *hands,
        *camera;            // NULL when not given
    const char *audio;      // --audio, or a sound FILE
    bool replaces_drives;   // the drives of `flags` do not add to the look's own
    Size size;              // zero when not given
    double duration;        // seconds; negative when not given
    double fps;             // zero when not given
    int display, projector; // the latter is -1 when not given
    const char *osc, *midi;
    bool screensaver;
    const char *window_id; // its host, or NULL
    bool fullscreen, kiosk, loop, transparent, is_deep, benchmark, progress;

    // These print something in place of a run.
    bool help, version, diagnose, list_settings, man_page;
    const char *completion;
} Options;

// The one source of --hands and --camera, or NULL.
static inline const char *options_camera_source(const Options *options) {
    return options->hands ? options->hands : options->camera;
}

typedef enum {
    FLAG_SWITCH,
    FLAG_WORD, // const char *
    FLAG_PATH, // const char *
    FLAG_TEXT, // adds a shape
    FLAG_SIZE,
    FLAG_DURATION,
    FLAG_RATE,
    FLAG_DISPLAY,
} FlagType;

// An option that is not a setting.
typedef struct {
    const char *name;
    const char *value; // its placeholder in the help; NULL for a switch
    FlagType type;
    size_t offset; // of the field in Options
    const char *help;
    const char *heading; // of the group that begins with this flag, if one does
} Flag;

// Ends with a NULL name.
extern const Flag flag_table[];

// The letter of a flag's or setting's short form, or 0.
char options_letter(const char *name);

// `arguments` ends with NULL, lacks the program's name, and is borrowed by `options`. Failures are
// usage errors.
bool options_parse(Options *options, char *const *arguments, GError **error);

// Accepts options that failed to parse.
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
