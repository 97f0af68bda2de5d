#include "hands/flatbuffer.h"

static bool require(FlatBuffer *buffer, bool condition) {
    buffer->is_broken |= !condition;
    return condition;
}

static bool holds(FlatBuffer *buffer, size_t at, uint64_t size) {
    return require(buffer, at <= buffer->size && size <= buffer->size - at);
}

static uint32_t read_bits(FlatBuffer *buffer, size_t at, size_t size) {
    if (!holds(buffer, at, size)) return 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint32_t)buffer->bytes[at + i] << 8 * i;
    return bits;
}

// Where the offset stored at `at` leads.
static size_t follow(FlatBuffer *buffer, size_t at) {
    uint32_t offset = read_bits(buffer, at, 4);
    return holds(buffer, at, offset) ? at + offset : 0;
}

// 0 if the field is absent.
static size_t find_field(FlatTable table, int field) {
    if (!table.at) return 0;
    size_t layout = table.at - (size_t)(int32_t)read_bits(table.buffer, table.at, 4);
    size_t slot = 4 + 2 * (size_t)field;
    if (slot >= read_bits(table.buffer, layout, 2)) return 0;
    size_t offset = read_bits(table.buffer, layout + slot, 2);
    return offset ? table.at + offset : 0;
}

FlatTable flat_root(FlatBuffer *buffer) {
    return (FlatTable){buffer, follow(buffer, 0)};
}

int32_t flat_integer(FlatTable table, int field, size_t size, int32_t if_absent) {
    size_t at = find_field(table, field);
    if (!at) return if_absent;
    uint32_t bits = read_bits(table.buffer, at, size);
    return size == 1 ? (int8_t)bits : (int32_t)bits;
}

FlatTable flat_table(FlatTable table, int field) {
    size_t at = find_field(table, field);
    return (FlatTable){table.buffer, at ? follow(table.buffer, at) : 0};
}

FlatVector flat_vector(FlatTable table, int field, size_t item_size) {
    FlatVector vector = {.buffer = table.buffer, .item_size = item_size};
    size_t start = flat_table(table, field).at;
    if (!start) return vector;
    uint32_t count = read_bits(table.buffer, start, 4);
    vector.at = start + 4;
    if (holds(table.buffer, vector.at, (uint64_t)count * item_size)) vector.count = count;
    return vector;
}

uint32_t flat_item(FlatVector vector, size_t index) {
    if (!require(vector.buffer, index < vector.count)) return 0;
    return read_bits(vector.buffer, vector.at + index * vector.item_size, vector.item_size);
}

FlatTable flat_item_table(FlatVector vector, size_t index) {
    bool exists = require(vector.buffer, index < vector.count);
    return (FlatTable){vector.buffer, exists ? follow(vector.buffer, vector.at + 4 * index) : 0};
}
