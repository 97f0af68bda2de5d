// What a user can ask of the window itself. Unlike events, commands are not part of a take.
#pragma once

#include "base/size.h"
#include "input/event.h"

typedef enum {
    COMMAND_QUIT,
    COMMAND_PAUSE, // this and the next follow `turn`
    COMMAND_BLACKOUT,
    COMMAND_KIOSK, // this and the next five switch on and off
    COMMAND_PANEL,
    COMMAND_HELP,
    COMMAND_FULLSCREEN,
    COMMAND_RECORD,
    COMMAND_CAMERA,
    COMMAND_ESCAPE,
    COMMAND_SCREENSHOT,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_SAVE_PIECE,
    COMMAND_PRESET,      // `text` is a preset's name or file; `amount`, if given, the seconds
    COMMAND_SAVE_PRESET, // for this and the next three, `text` is its name
    COMMAND_DELETE_PRESET,
    COMMAND_RENAME_PRESET, // to `new_name`
    COMMAND_KEY_PRESET,    // puts it on the number key `index`, or on none for 0
    COMMAND_SURPRISE,
    COMMAND_DEFAULTS,
    COMMAND_TYPE_SETTING,   // `text` is what was typed for `setting`
    COMMAND_OPEN,           // `text` is a picture, model, song, preset, field or take
    COMMAND_CHOOSE_FILES,   // asks for files to open
    COMMAND_CHOOSE_SETTING, // asks for the file that `setting` names, or a picture for a palette
    COMMAND_EXPORT,         // `order`
    COMMAND_CANCEL_EXPORT,
    COMMAND_FRAME, // the window shows a frame of the shape of `size`, or fills itself if that is
                   // zero
    COMMAND_HEAR,  // `text` is as --audio takes it, or NULL for silence
    COMMAND_CHOOSE_SONG,
    COMMAND_SEEK, // to `amount` seconds into the song
    COMMAND_TAP,
    COMMAND_FORGET_TAPS,
    COMMAND_KEEP_MOMENT, // this and the next four are of the storyboard `board`
    COMMAND_SHOW_MOMENT, // this and the next two are of its moment `index`
    COMMAND_REMOVE_MOMENT,
    COMMAND_TIME_MOMENT, // gives it `amount` seconds
    COMMAND_PLAY_BOARD,
    COMMAND_PROJECTOR,  // on display `index`; below 0 is off
    COMMAND_LOAD_FADER, // the preset `text` goes on side `index` of the crossfader
    COMMAND_CROSSFADE,  // to `amount`
    COMMAND_OSC,        // this and the next two switch on and off
    COMMAND_MIDI,
    COMMAND_LEARN,
    COMMAND_UNBIND, // the binding `index`
} CommandKind;

typedef enum { TURN_OVER, TURN_ON, TURN_OFF } Turn;

typedef struct {
    const char *extension; // "mp4"
    const char *name;      // of the file, without that; if empty, the time names it
    Size size;
    double fps;            // 0: the usual rate
    const char *particles; // as --particles takes it; NULL: as the settings or the take have it
    double seconds;        // unless it is of the take; below 0, the song's length
    bool of_take;          // the take that was last recorded or played, else the present settings
    bool moves, loop, transparent, is_deep;
} ExportOrder;

typedef struct {
    CommandKind kind;
    const char *text, *new_name; // borrowed for the call, as is `order`
    SettingId setting;
    const ExportOrder *order;
    Size size;
    Turn turn;
    int index, board;
    double amount;
    bool has_amount;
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
