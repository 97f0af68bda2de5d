// Which preset each number key gives: the built-in one of that number, unless the user has put
// another there.
#pragma once

#include "base/error.h"

enum { PRESET_KEYS = 9 };

// The names on keys 1 to PRESET_KEYS, from index 0. Free with g_strfreev.
char **preset_keys(void);

// Takes `name` off its key, and puts it on `key` unless that is 0.
bool preset_put_on_key(const char *name, int key, GError **error);

// The key that the user has put it on, or 0.
int preset_own_key(const char *name);
