// "Did you mean": finds the candidate that a mistyped word is nearest to.
#pragma once

// Start as `Suggestion suggestion = {.typed = word};`, then offer every candidate.
typedef struct {
    const char *typed;
    const char *nearest; // NULL while no candidate is near
    int distance;
} Suggestion;

// `candidate` is borrowed for as long as the suggestion is used.
void suggestion_offer(Suggestion *suggestion, const char *candidate);
