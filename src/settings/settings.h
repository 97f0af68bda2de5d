// The settings: a plain struct made from table.def, and a description of each of its fields.
#pragma once

#include "base/error.h"
#include "settings/choices.h"
#include "settings/palette.h"

enum { SETTING_TEXT_SIZE = 1024 };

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
} SettingType;

enum {
    SETTING_LOGARITHMIC = 1 << 0, // a slider moves it by ratios
    SETTING_MACHINE = 1 << 1,     // suits a computer or a person, not a look: number keys keep it
    SETTING_FORGOTTEN = 1 << 2,   // the window does not remember it for the next start
    SETTING_FILE = 1 << 3,        // text that names a file to read
    SETTING_OPTIONAL = 1 << 4,    // a colour that may be "auto": an OptionalColour
};

enum {
    IN_FLOW = 1 << SCENE_FLOW,
    IN_SWARM = 1 << SCENE_SWARM,
    IN_SHAPES = 1 << SCENE_SHAPES,
    IN_FLUID = 1 << SCENE_FLUID,
    IN_3D = IN_FLOW | IN_SWARM | IN_SHAPES,
    IN_ALL = IN_3D | IN_FLUID,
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
    unsigned scenes; // IN_FLOW | ...
    SettingId first, end;
} SettingGroup;

// Some of the settings: what a preset, a take or the command line gives.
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
