// What the files named *_windows.c share.
#pragma once

#include "base/error.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// For the "W" functions, which alone take long paths. Free with g_free.
wchar_t *os_wide(const char *text);

// Opens a file that is there, and lets others use and delete it meanwhile. NULL on failure.
HANDLE os_open(const char *path, DWORD access);

// Each of our programs waits for the event of this name, and takes it as SIGTERM. Free with g_free.
char *os_stop_event_name(DWORD process);

// The job that holds every child that ends with this program.
HANDLE os_children_job(void);

// A property of the screensaver's window, set while the displays are off.
#define HOST_IS_DARK "curlfield-dark"

// A variable that holds a COM object, and releases it on leaving its scope.
#define com_auto(Type) __attribute__((cleanup(com_release))) Type *
#define com_out(variable) ((void **)&(variable))
void com_release(void *variable);
