// Presets: files of `setting = value` lines. The built-in ones are assets/presets/N-name.ini, where
// N is the number key; a user's own are NAME.ini in ~/.config/curlfield/presets, or any file.
#pragma once

#include "settings/settings.h"

// The built-in names, in the order of the number keys. Free with g_strfreev.
char **preset_built_in_names(void);

// The user's own, sorted. Free with g_strfreev.
char **preset_user_names(void);

// `source` is a name in any letter case, or the path of a file. An error names the bad line.
bool preset_load(const char *source, SettingsPatch *preset, GError **error);

// `text` is cut up in place. Errors call it `name`; files that it names are looked for in `folder`.
bool preset_parse(char *text, const char *name, const char *folder, SettingsPatch *preset,
                  GError **error);

// Gives `settings` the preset's look: what it leaves out returns to its default, but for
// SETTING_MACHINE rows.
void preset_apply(Settings *settings, const SettingsPatch *preset);

// Writes every setting, replacing the file in one step.
bool preset_save(const Settings *settings, const char *path, GError **error);

// Writes only the settings that `preset` has.
bool preset_save_patch(const SettingsPatch *preset, const char *path, GError **error);

// Saves one of the user's own and returns its path, or NULL. Refuses a built-in name.
char *preset_save_named(const Settings *settings, const char *name, GError **error);
