// Accessors: lists of numbers of any type, which may be interleaved, sparse or quantised.
#include "shape/helper/models/gltf/gltf.h"
#include "shape/helper/models/numbers.h"

// Elements in a view, checked to lie within it.
typedef struct {
    const uint8_t *data;
    size_t stride;
    NumberType type;
} Run;

static NumberType type_of(const json_t *object) {
    enum { BYTE = 5120 };
    static const NumberType types[] = {
        {.bytes = 1, .is_signed = true}, {.bytes = 1},
        {.bytes = 2, .is_signed = true}, {.bytes = 2},
        {.bytes = 4, .is_signed = true}, {.bytes = 4},
        {.bytes = 4, .is_real = true},
    };
    size_t type = index_in(object, "componentType") - BYTE;
    return type < G_N_ELEMENTS(types) ? types[type] : (NumberType){0};
}

uint32_t gltf_width(const json_t *accessor) {
    static const char *const names[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    for (uint32_t width = 1; width < G_N_ELEMENTS(names); width++)
        if (g_strcmp0(names[width], text_in(accessor, "type")) == 0) return width;
    return 0;
}

double gltf_full_scale(const json_t *accessor) {
    NumberType type = type_of(accessor);
    if (type.is_real || !type.bytes || !json_is_true(json_object_get(accessor, "normalized")))
        return 1;
    return ldexp(1, 8 * type.bytes - type.is_signed) - 1;
}

// `place` names a view and an offset in it.
static bool find_run(Gltf *gltf, const json_t *place, NumberType type, size_t width, size_t count,
                     Run *run, GError **error) {
    size_t index = index_in(place, "bufferView"), size = 0;
    GBytes *view = gltf_view(gltf, index, error);
    if (!view) return false;
    const uint8_t *data = g_bytes_get_data(view, &size);
    size_t offset = size_in(place, "byteOffset"), bytes = type.bytes * width;
    size_t stride = size_in(gltf_item(gltf, "bufferViews", index), "byteStride");
    if (stride == 0) stride = bytes;
    if (bytes == 0 || stride > UINT16_MAX || offset + (count - 1) * stride + bytes > size)
        return gltf_is_damaged(error, "view", index, "is too short for what it holds");
    *run = (Run){data + offset, stride, type};
    return true;
}

// What an accessor is read into: floats or, if that is NULL, indices.
typedef struct {
    float *reals;
    uint32_t *wholes;
    size_t width;
    double scale, least;
} Target;

static inline void copy_element(const Run *run, size_t from, const Target *target, size_t to) {
    const uint8_t *at = run->data + from * run->stride;
    for (size_t i = 0; i < target->width; i++, at += run->type.bytes) {
        double value = number_at(at, run->type) * target->scale;
        if (target->reals)
            target->reals[to * target->width + i] =
                (float)(value < target->least ? target->least : value);
        else
            target->wholes[to] = value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    }
}

// `target` is zero to begin with.
static bool read_accessor(Gltf *gltf, size_t index, size_t count, Target target, GError **error) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const json_t *sparse = json_object_get(accessor, "sparse");
    target.scale = 1 / gltf_full_scale(accessor);
    target.least = target.scale < 1 ? -1 : -INFINITY;
    Run values = {0}, places = {0};
    if (count > 0 && json_object_get(accessor, "bufferView")) {
        if (!find_run(gltf, accessor, type_of(accessor), target.width, count, &values, error))
            return false;
        for (size_t i = 0; i < count; i++) copy_element(&values, i, &target, i);
    }
    size_t changed = MIN(size_in(sparse, "count"), count);
    if (changed == 0) return true;
    const json_t *indices = json_object_get(sparse, "indices");
    if (!find_run(gltf, indices, type_of(indices), 1, changed, &places, error) ||
        !find_run(gltf, json_object_get(sparse, "values"), type_of(accessor), target.width, changed,
                  &values, error))
        return false;
    for (size_t i = 0; i < changed; i++) {
        double place = number_at(places.data + i * places.stride, places.type);
        if (!(place >= 0 && place < (double)count))
            return gltf_is_damaged(error, "accessor", index,
                                   "changes an element that is not there");
        copy_element(&values, i, &target, (size_t)place);
    }
    return true;
}

static bool check_accessor(const json_t *accessor, size_t index, uint32_t width, GError **error) {
    if (!accessor) return gltf_is_damaged(error, "accessor", index, "is not there");
    if (gltf_width(accessor) == 0 || (width && gltf_width(accessor) != width))
        return gltf_is_damaged(error, "accessor", index, "is of the wrong type");
    return mesh_check_size(size_in(accessor, "count"), 0, error);
}

bool gltf_numbers(Gltf *gltf, size_t index, uint32_t width, Numbers *numbers, GError **error) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    if (!check_accessor(accessor, index, width, error)) return false;
    *numbers = (Numbers){g_hash_table_lookup(gltf->accessors, GSIZE_TO_POINTER(index)),
                         (uint32_t)size_in(accessor, "count"), gltf_width(accessor)};
    if (numbers->values) return true;
    float *values =
        assembly_keep(gltf->assembly, g_new0(float, (size_t)numbers->count * numbers->width + 1));
    if (!read_accessor(gltf, index, numbers->count,
                       (Target){.reals = values, .width = numbers->width}, error))
        return false;
    g_hash_table_insert(gltf->accessors, GSIZE_TO_POINTER(index), values);
    numbers->values = values;
    return true;
}

GArray *gltf_indices(Gltf *gltf, size_t index, GError **error) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    if (!check_accessor(accessor, index, 1, error)) return NULL;
    g_autoptr(GArray) indices = g_array_sized_new(false, true, sizeof(uint32_t), 1);
    g_array_set_size(indices, (unsigned)size_in(accessor, "count"));
    Target target = {.wholes = (uint32_t *)indices->data, .width = 1};
    return read_accessor(gltf, index, indices->len, target, error) ? g_steal_pointer(&indices)
                                                                   : NULL;
}
