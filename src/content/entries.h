// The one list of files, words and built-in shapes, and whose turn it is. It loads nothing.
#pragma once

#include "input/opening.h"
#include "shape/load.h"

typedef struct {
    SourceKind kind;
    char *text;  // the path or the words; NULL for a built-in shape
    char *title; // for people
    Builtin builtin;
    bool has_failed;
    bool has_arrived;   // once, so that its warning has been given
    bool is_no_picture; // as far as is known
    bool is_new;        // a user has added it, and has not seen it yet
    bool keeps_scene;   // its arrival does not bring a scene that can show it
} Entry;

typedef struct {
    GPtrArray *all;
    Entry *wanted; // NULL if all have failed
    int direction; // in which to pass over a failure
    bool is_batch; // more that is added now came together with `wanted`

    GPtrArray *retired; // no longer in the list, but perhaps still showing or about to come back
    bool is_listing;    // what is added now makes up a new list...
    int turn;           // ...of which this one is wanted
} Entries;

// With no shapes, it holds the built-in ones until a user's own arrives.
Entries entries_create(Events shapes);
void entries_destroy(Entries *entries);

// Of several that are added together, the first is wanted.
void entries_add(Entries *entries, const Event *event, bool keeps_scene);

// Begins a new list, with the built-in shapes until something is added. An entry that is in both
// lists stays the same one, and so need not load again.
void entries_relist(Entries *entries, int turn);

// Ends a batch or a new list, and frees the retired entries but `shown`.
void entries_end_batch(Entries *entries, const Entry *shown);

bool entries_have(const Entries *entries, const Entry *entry);

// Counted round and round the list.
Entry *entries_at(const Entries *entries, int64_t turn);

// The nearest beyond `from` that has not failed: at worst `from` itself, else NULL.
Entry *entries_after(const Entries *entries, const Entry *from, int direction, bool only_pictures);

// Those that have not failed.
int entries_count(const Entries *entries, bool only_pictures);

// Marks a failure, and moves on if it was wanted: back to `shown`, if it was the last new one.
void entries_pass_over(Entries *entries, Entry *failed, Entry *shown);

// A user's shape has arrived: the built-in ones are freed.
void entries_settle(Entries *entries);

// Appends the user's own that have not failed to an array of Event, in order. Returns the place of
// the wanted one among them.
int entries_describe(const Entries *entries, GArray *shapes);
