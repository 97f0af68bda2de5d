// Presets: files of `setting = value` lines. The built-in ones are assets/presets/N-name.ini, where
// N is the number key; a user's own are NAME.ini in ~/.config/curlfield/presets, or any file.
#pragma once

#include "settings/settings.h"

// The built-in names, in the order of the number keys. Free with g_strfreev.
char **preset_built_in_names(void);

// The user's own, sorted. Free with g_strfreev.
char **preset_user_names(void);

// The preset of this name in any letter case, as it is spelt, or NULL. Free with g_free.
char *preset_find_name(const char *name);

// The file that preset_load would read, or NULL for a built-in one. Free with g_free.
char *preset_file(const char *source);

// `source` is a name in any letter case, or the path of a file. An error names the bad line.
bool preset_load(const char *source, SettingsPatch *preset, GError **error);

// `text` is cut up in place. Errors call it `name`; files that it names are looked for in `folder`.
bool preset_parse(char *text, const char *name, const char *folder, SettingsPatch *preset,
                  GError **error);

// The change that gives a preset's look: what it leaves out returns to its default, but for
// SETTING_MACHINE rows.
SettingsPatch preset_look(const SettingsPatch *preset);

// Whether the two differ only in the camera and in what suits a machine.
bool looks_agree(const Settings *a, const Settings *b);

// The option that writes presets, as base/file_guard.h knows it.
#define PRESET_WRITER "--save-preset"

// Writes the settings that `preset` has, in one step. Unless `is_confirmed`, it replaces only
// another preset, and none that this run reads.
bool preset_save(const SettingsPatch *preset, const char *path, bool is_confirmed, GError **error);

// The file for one of the user's own, in any letter case, or NULL. Makes its folder, and refuses a
// built-in name. Free with g_free.
char *preset_path_of_name(const char *name, GError **error);

// One of the user's own. It never replaces another.
bool preset_rename(const char *name, const char *new_name, GError **error);
