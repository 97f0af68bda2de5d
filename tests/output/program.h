// Runs the curlfield program as a script would.
#pragma once

#include "output/fixtures.h"

#define SMALL "-n 20k --size 160x90 "

typedef struct {
    int status;
    char *output, *errors;
} Result;

void result_clear(Result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

// `arguments` are split as a shell would.
GSubprocess *program_start(const char *arguments);
Result program_finish(GSubprocess *process);

// It must succeed, and say nothing on standard error.
void program_run(const char *arguments);

// It must end with `status` and one line of error that holds `words`.
void assert_fails(GSubprocess *process, int status, const char *words);
