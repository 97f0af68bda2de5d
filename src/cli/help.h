// What the program says about itself, all made from the tables of flags and settings.
// Free each result with g_free.
#pragma once

#include "base/error.h"

char *help_text(void);
char *help_man_page(void);

// For --list-settings.
char *help_settings_json(void);

// NULL, with a usage error, for a shell other than bash, zsh or fish.
char *help_completion(const char *shell, GError **error);

// Prints "curlfield: " and `message` on standard error, as one line whatever it quotes.
void help_complain(const char *message);
