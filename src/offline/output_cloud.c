#include "offline/output_cloud.h"

#include "settings/number.h"

// A record as it is in memory, less its last byte.
enum { VERTEX_BYTES = offsetof(ParticleRecord, colour) + 3 };
_Static_assert(VERTEX_BYTES == 27 && G_BYTE_ORDER == G_LITTLE_ENDIAN, "records are written as is");

typedef struct {
    const AtomicFile *file;
    GError *failure;
} Writer;

static bool write_header(const Engine *engine, const AtomicFile *file, GError **error) {
    g_autoptr(GString) header =
        g_string_new("ply\nformat binary_little_endian 1.0\n"
                     "comment curlfield: X right, Y up, Z toward the default camera\n"
                     "comment view_projection_column_major");
    float matrix[16];
    engine_view_projection(engine, matrix);
    for (size_t i = 0; i < G_N_ELEMENTS(matrix); i++) {
        g_autofree char *number = number_format_float(matrix[i]);
        g_string_append_printf(header, " %s", number);
    }
    g_string_append_printf(header,
                           "\nelement vertex %" G_GINT64_FORMAT "\n"
                           "property float x\nproperty float y\nproperty float z\n"
                           "property float vx\nproperty float vy\nproperty float vz\n"
                           "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                           "end_header\n",
                           engine_frame_settings(engine)->particles);
    return atomic_file_write(file, header->str, header->len, error);
}

static bool write_records(void *context, const ParticleRecord *records, size_t count) {
    Writer *writer = context;
    uint8_t *vertices = g_malloc(count * VERTEX_BYTES);
    for (size_t i = 0; i < count; i++)
        memcpy(vertices + i * VERTEX_BYTES, &records[i], VERTEX_BYTES);
    bool is_written =
        atomic_file_write(writer->file, vertices, count * VERTEX_BYTES, &writer->failure);
    g_free(vertices);
    return is_written;
}

bool cloud_write(Engine *engine, const AtomicFile *file, GError **error) {
    if (!write_header(engine, file, error)) return false;
    Writer writer = {.file = file};
    bool is_read = engine_read_particles(engine, write_records, &writer, error);
    if (!writer.failure) return is_read;
    g_clear_error(error);
    g_propagate_error(error, writer.failure);
    return false;
}
