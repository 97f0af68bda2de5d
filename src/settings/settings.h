// The settings: a plain struct made from table.def, and a description of each of its fields.
#pragma once

#include "base/error.h"
#include "settings/choices.h"
#include "settings/drives.h"
#include "settings/palette.h"

enum { SETTING_TEXT_SIZE = 1024 };

// `particles` when it is "auto".
enum { AUTO_COUNT = 0 };

// Holds no pointers: copy it freely.
typedef struct {
#define NUMBER(field, ...) float field;
#define INTEGER(field, ...) int64_t field;
#define CHOICE(field, name, Enum, ...) Enum field;
#define SWITCH(field, ...) bool field;
#define COLOUR(field, ...) Colour field;
#define OPTIONAL_COLOUR(field, ...) OptionalColour field;
#define PALETTE(field, ...) Palette field;
#define TEXT(field, ...) char field[SETTING_TEXT_SIZE];
#define DRIVES(field, ...) Drives field;
#include "settings/table.def"
} Settings;

// SETTING_particles, SETTING_seed, ...: a row's place in `setting_table`.
typedef enum {
#define ROW(field, ...) SETTING_##field,
#include "settings/table.def"
    SETTING_COUNT
} SettingId;

typedef enum {
    SETTING_NUMBER,
    SETTING_INTEGER,
    SETTING_CHOICE,
    SETTING_SWITCH,
    SETTING_COLOUR,
    SETTING_PALETTE,
    SETTING_TEXT,
    SETTING_DRIVES,
} SettingType;

// A row's flags. The lowest bits are the IN_ flags of settings/scenes.h.
enum {
    ON_SOUND = 1 << 11,
    ON_HOME = 1 << 12, // of the panel's pages; a row on Home is on another too
    ON_MOTION = 1 << 13,
    ON_LOOK = 1 << 14,
    ON_SETUP = 1 << 15,
    SETTING_LOGARITHMIC = 1 << 16, // a slider moves it by ratios
    SETTING_MACHINE = 1 << 17,     // suits a computer or a person, not a look: number keys keep it
    SETTING_FORGOTTEN = 1 << 18,   // the window does not remember it for the next start
    SETTING_FILE = 1 << 19,        // text that names a file to read
    SETTING_OPTIONAL = 1 << 20,    // may be "auto": an OptionalColour, or an integer that is 0
    SETTING_UNRECORDED = 1 << 21,  // no part of a performance: takes leave it out
    SETTING_RESTARTS = 1 << 22,    // a change makes the scene anew
    SETTING_AUTOMATIC = 1 << 23,   // at 0 the program chooses, and a take records its choice
    SETTING_NEEDS_COMPUTE = 1 << 24,
    SETTING_CONTENT =
        1 << 25, // how the user's shapes are placed: a look leaves it, unless it names it
};

typedef struct {
    const char *name, *default_text, *unit, *help;
    const char *choices; // "a|b|c"
    SettingType type;
    unsigned flags;
    double min, max;
    size_t offset, size; // of the field in Settings
} Setting;

// Rows `first` to `end` - 1 belong together.
typedef struct {
    const char *title;
    SettingId first, end;
} SettingGroup;

// Some of the settings: what a preset, a take, the command line or an event gives.
typedef struct {
    Settings values;
    bool has[SETTING_COUNT];
} SettingsPatch;

extern const Setting setting_table[SETTING_COUNT];

// False once `index` is past the last group.
bool setting_group(int index, SettingGroup *group);

// Ignores letter case and takes '_' for '-'. The error suggests the nearest name.
bool setting_find(const char *name, SettingId *id, GError **error);

Settings settings_default(void);

// Sets one field from text, in any locale. A bad value leaves it as it was; the usage error says
// why, and the caller prefixes where the text came from.
bool settings_parse(Settings *settings, SettingId id, const char *text, GError **error);

// Text that parses back to the same value. Free with g_free.
char *settings_format(const Settings *settings, SettingId id);

// The field itself, of the C type that table.def gives for its row. A choice is an int.
void *settings_field(Settings *settings, SettingId id);

bool settings_agree(const Settings *a, const Settings *b, SettingId id);
void settings_copy(Settings *to, const Settings *from, SettingId id);
void settings_patch(Settings *settings, const SettingsPatch *patch);

// Whether any row with one of `flags` differs.
bool settings_differ(const Settings *a, const Settings *b, unsigned flags);

static inline bool setting_matters(SettingId id, SceneKind scene) {
    return setting_table[id].flags & 1U << scene;
}

// Fails unless the value is one that settings_parse could have given.
bool settings_check(const Settings *settings, SettingId id, GError **error);

// Both add one setting to a patch: from text, with its name before any error, or from `from`.
bool patch_parse(SettingsPatch *patch, SettingId id, const char *text, GError **error);
void patch_add(SettingsPatch *patch, const Settings *from, SettingId id);

// Every row that has none of the flags in `but`.
SettingsPatch patch_of_all(const Settings *settings, unsigned but);

bool patch_is_empty(const SettingsPatch *patch);
