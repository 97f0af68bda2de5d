// Names of files.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether it ends in one of `count` endings such as ".mp3", in any letter case.
bool path_has_ending(const char *path, const char *const *endings, size_t count);

// In the user's folder of settings; for NULL, that folder. Free with g_free.
char *path_in_config(const char *name);
