// What a user can ask of the window itself. Unlike events, commands are not part of a take.
#pragma once

#include "base/size.h"
#include "input/event.h"

typedef enum {
    COMMAND_QUIT,
    COMMAND_PAUSE, // this and the next five switch on and off
    COMMAND_PANEL,
    COMMAND_HELP,
    COMMAND_FULLSCREEN,
    COMMAND_RECORD,
    COMMAND_CAMERA,
    COMMAND_ESCAPE,
    COMMAND_SCREENSHOT,
    COMMAND_PRESET,      // `text` is a preset's name or file
    COMMAND_SAVE_PRESET, // `text` is its name
    COMMAND_DEFAULTS,
    COMMAND_TYPE_SETTING,   // `text` is what was typed for `setting`
    COMMAND_OPEN,           // `text` is a picture, model, song, preset, field or take
    COMMAND_CHOOSE_FILES,   // asks for files to open
    COMMAND_CHOOSE_SETTING, // asks for the file that `setting` names, or a picture for a palette
    COMMAND_EXPORT,         // `order`
    COMMAND_CANCEL_EXPORT,
    COMMAND_HEAR, // `text` is as --audio takes it, or NULL for silence
    COMMAND_CHOOSE_SONG,
    COMMAND_SEEK, // to `seconds` in the song
    COMMAND_TAP,
    COMMAND_FORGET_TAPS,
    COMMAND_KEEP_MOMENT, // for a shot
    COMMAND_SHOW_MOMENT, // this and the next two are of `moment`
    COMMAND_REMOVE_MOMENT,
    COMMAND_TIME_MOMENT, // it comes `seconds` after the one before
    COMMAND_PLAY_SHOT,
} CommandKind;

typedef struct {
    const char *extension; // "mp4"
    Size size;
    const char *particles; // as --particles takes it; NULL: as the settings or the take have it
    double seconds;        // unless it is of the take; below 0, the song's length
    bool of_take;          // the take that was last recorded or played, else the present settings
    bool moves, loop, transparent, is_deep;
} ExportOrder;

typedef struct {
    CommandKind kind;
    const char *text; // borrowed for the call, as is `order`
    SettingId setting;
    const ExportOrder *order;
    int moment;
    double seconds;
    bool is_confirmed; // the user has been asked, and agrees to what it replaces
} Command;

// Where the controls and the panel send what the user does.
typedef struct {
    EventSink events;
    void (*obey)(void *context, const Command *command); // with the context of `events`
} UserSink;

static inline void command_send(UserSink sink, const Command *command) {
    sink.obey(sink.events.context, command);
}
