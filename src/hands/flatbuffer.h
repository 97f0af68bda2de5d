// Reads a FlatBuffer that may be damaged. Every access is checked: one that falls outside the
// bytes yields zero and sets `is_broken`, so a caller reads on and checks once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool is_broken;
} FlatBuffer;

// `at` is 0 for an absent table, all of whose fields are absent.
typedef struct {
    FlatBuffer *buffer;
    size_t at;
} FlatTable;

// All `count` items lie inside the buffer.
typedef struct {
    FlatBuffer *buffer;
    size_t at, count, item_size;
} FlatVector;

FlatTable flat_root(FlatBuffer *buffer);

// Fields are numbered as in the schema. Integers are signed, of `size` bytes: 1 or 4.
int32_t flat_integer(FlatTable table, int field, size_t size, int32_t if_absent);
FlatTable flat_table(FlatTable table, int field);
FlatVector flat_vector(FlatTable table, int field, size_t item_size);

// An item's bits, for items of up to 4 bytes.
uint32_t flat_item(FlatVector vector, size_t index);
FlatTable flat_item_table(FlatVector vector, size_t index);
