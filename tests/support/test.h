// cmocka, with the assertions and fixtures that many tests share.
#pragma once

#include "gpu/gpu.h"
#include "support/posix.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

// cmocka 2 deprecates assertions for others that cmocka 1 lacks.
#define CMOCKA_DISABLE_DEPRECATION_WARNINGS
#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

// Both fail on NaN.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);

// Fails with the error's message, if there is one.
#define assert_no_error(error) assert_string_equal((error) ? (error)->message : "", "")

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

// `part` is written with slashes, whatever the system uses.
#define assert_contains_path(text, part) check_contains_path(text, part, __FILE__, __LINE__)
void check_contains_path(const char *text, const char *part, const char *file, int line);

// Group set-up and teardown: `*state` is a Gpu on a headless context. The teardown fails on an
// OpenGL error or on GPU memory that was not freed.
int gpu_setup(void **state);
int gpu_teardown(void **state);
