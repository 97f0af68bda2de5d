// What the files named *_windows.c share.
#pragma once

#include "base/error.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_PATH_BYTES = 3 * 32768 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// Each of our programs waits for the event of this name, and takes it as SIGTERM. Free with g_free.
char *os_stop_event_name(DWORD process);

// The job that holds every child that ends with this program.
HANDLE os_children_job(void);

// A variable that holds a COM object, and releases it on leaving its scope.
#define com_auto(Type) __attribute__((cleanup(com_release))) Type *
#define com_out(variable) ((void **)&(variable))
void com_release(void *variable);
