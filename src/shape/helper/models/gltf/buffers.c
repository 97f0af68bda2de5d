// Buffers, and the views into them.
#include "shape/helper/models/gltf/gltf.h"

#include <meshoptimizer.h>

GBytes *gltf_embedded(const char *uri) {
    const char *comma = g_str_has_prefix(uri, "data:") ? strchr(uri, ',') : NULL;
    if (!comma) return NULL;
    if (!g_strstr_len(uri, comma - uri, ";base64"))
        return g_uri_unescape_bytes(comma + 1, -1, NULL, NULL);
    size_t size = 0;
    guchar *data = g_base64_decode(comma + 1, &size);
    return g_bytes_new_take(data, size);
}

static GBytes *open_buffer(const Gltf *gltf, size_t index, GError **error) {
    const json_t *buffer = gltf_item(gltf, "buffers", index);
    const char *uri = text_in(buffer, "uri");
    if (!uri[0]) {
        if (buffer && gltf->own_buffer.data)
            return g_bytes_new_static(gltf->own_buffer.data, gltf->own_buffer.size);
        gltf_is_damaged(error, "buffer", index, "has no data");
        return NULL;
    }
    GBytes *embedded = gltf_embedded(uri);
    if (embedded) return embedded;
    g_autoptr(GMappedFile) file = file_open_linked(gltf->file->path, uri);
    if (file) return g_mapped_file_get_bytes(file);
    (void)error_fail(error, "its data file %.100s is missing; keep it beside the model", uri);
    return NULL;
}

// `range` is a view, or its extension, which says where the compressed bytes are.
static GBytes *slice(Gltf *gltf, const json_t *range, GError **error) {
    size_t index = index_in(range, "buffer");
    GBytes *buffer = g_hash_table_lookup(gltf->buffers, GSIZE_TO_POINTER(index));
    if (!buffer) {
        if (!(buffer = open_buffer(gltf, index, error))) return NULL;
        g_hash_table_insert(gltf->buffers, GSIZE_TO_POINTER(index), buffer);
    }
    size_t offset = size_in(range, "byteOffset"), length = size_in(range, "byteLength");
    size_t size = g_bytes_get_size(buffer);
    if (offset <= size && offset + length <= size + 3) // its padding may be absent
        return g_bytes_new_from_bytes(buffer, offset, MIN(length, size - offset));
    (void)error_fail(error, "its data is cut off; copy or download it again");
    return NULL;
}

// The library asserts what this checks.
static bool is_layout_allowed(const char *mode, const char *filter, size_t count, size_t stride) {
    if (!g_str_equal(mode, "ATTRIBUTES"))
        return (stride == 2 || stride == 4) && (g_str_equal(mode, "INDICES") || count % 3 == 0);
    if (g_str_equal(filter, "OCTAHEDRAL")) return stride == 4 || stride == 8;
    if (g_str_equal(filter, "QUATERNION")) return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static bool apply_filter(const char *filter, void *data, size_t count, size_t stride) {
    if (g_str_equal(filter, "OCTAHEDRAL"))
        meshopt_decodeFilterOct(data, count, stride);
    else if (g_str_equal(filter, "QUATERNION"))
        meshopt_decodeFilterQuat(data, count, stride);
    else if (g_str_equal(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(data, count, stride);
    else
        return !filter[0] || g_str_equal(filter, "NONE");
    return true;
}

static GBytes *decompress(const json_t *meshopt, GBytes *packed) {
    enum { BEST_COMPRESSION = 1024 };
    const char *mode = text_in(meshopt, "mode"), *filter = text_in(meshopt, "filter");
    size_t count = size_in(meshopt, "count"), stride = size_in(meshopt, "byteStride"), size = 0;
    const uint8_t *from = g_bytes_get_data(packed, &size);
    if (!is_layout_allowed(mode, filter, count, stride) || count == 0 ||
        count * stride > size * BEST_COMPRESSION)
        return NULL;
    g_autofree void *data = g_malloc(count * stride);
    bool is_attributes = g_str_equal(mode, "ATTRIBUTES");
    int status = (is_attributes ? meshopt_decodeVertexBuffer
                  : g_str_equal(mode, "INDICES")
                      ? meshopt_decodeIndexSequence
                      : meshopt_decodeIndexBuffer)(data, count, stride, from, size);
    if (status != 0 || (is_attributes && !apply_filter(filter, data, count, stride))) return NULL;
    return g_bytes_new_take(g_steal_pointer(&data), count * stride);
}

static GBytes *open_view(Gltf *gltf, size_t index, GError **error) {
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    if (!view) {
        gltf_is_damaged(error, "view", index, "is not there");
        return NULL;
    }
    const json_t *newer = extension_in(view, "KHR_meshopt_compression");
    const json_t *meshopt = newer ? newer : extension_in(view, "EXT_meshopt_compression");
    if (!meshopt) return slice(gltf, view, error);
    g_autoptr(GBytes) packed = slice(gltf, meshopt, error);
    GBytes *whole = packed ? decompress(meshopt, packed) : NULL;
    if (packed && !whole && newer)
        (void)error_fail(error, "this form of KHR_meshopt_compression is not read; "
                                "pack it with EXT_meshopt_compression");
    else if (packed && !whole)
        gltf_is_damaged(error, "view", index, "does not decompress");
    return whole;
}

GBytes *gltf_view(Gltf *gltf, size_t index, GError **error) {
    GBytes *view = g_hash_table_lookup(gltf->views, GSIZE_TO_POINTER(index));
    if (!view && (view = open_view(gltf, index, error)))
        g_hash_table_insert(gltf->views, GSIZE_TO_POINTER(index), view);
    return view;
}
