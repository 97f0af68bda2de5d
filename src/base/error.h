// Failures travel as GError. A message is one line that names the file or option, the cause and
// the way out.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CURLFIELD_ERROR g_quark_from_static_string("curlfield-error")

// The first two are also the exit status. A notice says what is missing from work that goes on.
typedef enum { ERROR_FAILED = 1, ERROR_USAGE = 2, ERROR_NOTICE } ErrorCode;

#define notice_new(...) g_error_new(CURLFIELD_ERROR, ERROR_NOTICE, __VA_ARGS__)

// Both set `error` and yield false, so that `return error_fail(error, ...)` ends a function.
#define error_fail(error, ...)                                                                     \
    (g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, __VA_ARGS__), false)
#define error_usage(error, ...)                                                                    \
    (g_set_error(error, CURLFIELD_ERROR, ERROR_USAGE, __VA_ARGS__), false)
