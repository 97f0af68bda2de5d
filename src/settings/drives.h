// A drive ties a number setting to a signal: "speed bass 0.2" adds a fifth of the slider's travel
// to `speed` when the bass is at its loudest.
#pragma once

#include "base/error.h"
#include "settings/signals.h"

enum { MOST_DRIVES = 48 };

typedef struct {
    int setting; // a SettingId
    Signal signal;
    float amount; // -1 to 1
} Drive;

// What is past `count` is zero, so that equal lists have equal bytes.
typedef struct {
    int count;
    Drive each[MOST_DRIVES];
} Drives;

#define NO_DRIVES "none"

// NO_DRIVES, or drives separated by semicolons. Failure is a usage error and changes nothing.
bool drives_parse(const char *text, Drives *drives, GError **error);
char *drives_format(const Drives *drives);

// Replaces the drive of the same setting and signal, or else adds one.
bool drives_put(Drives *drives, Drive drive, GError **error);
bool drives_put_all(Drives *drives, const Drives *more, GError **error);

// Leaves out those whose amount is 0.
void drives_prune(Drives *drives);

float drives_amount(const Drives *drives, int setting, Signal signal);

bool drives_are_valid(const Drives *drives);
bool setting_can_be_driven(int setting);
