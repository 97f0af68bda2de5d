// Settings part of the way from one value to another.
#pragma once

#include "settings/settings.h"

// Numbers, colours and palettes that belong to the look and need no new scene.
bool setting_can_move(SettingId id);

// Fails, with a usage error, for any other.
bool setting_check_can_move(SettingId id, GError **error);

// Sets one such row of `mixed`: as in `from` at 0, and as in `to` at 1.
void settings_mix(Settings *mixed, const Settings *from, const Settings *to, SettingId id,
                  float part);
