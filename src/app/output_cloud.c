#include "app/output_cloud.h"

#include "settings/number.h"

// A record as it is in memory, less its last byte.
enum { VERTEX_BYTES = offsetof(ParticleRecord, colour) + 3 };
_Static_assert(VERTEX_BYTES == 27 && G_BYTE_ORDER == G_LITTLE_ENDIAN, "records are written as is");

typedef struct {
    const Draft *draft;
    GError *failure;
} Writer;

static bool write_header(const Stage *stage, const Draft *draft, GError **error) {
    g_autoptr(GString) header =
        g_string_new("ply\nformat binary_little_endian 1.0\n"
                     "comment curlfield: X right, Y up, Z toward the default camera\n"
                     "comment view_projection_column_major");
    float matrix[16];
    stage_view_projection(stage, matrix);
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
                           stage_settings(stage)->particles);
    return draft_write(draft, header->str, header->len, error);
}

static bool write_records(void *context, const ParticleRecord *records, size_t count) {
    Writer *writer = context;
    uint8_t *vertices = g_malloc(count * VERTEX_BYTES);
    for (size_t i = 0; i < count; i++)
        memcpy(vertices + i * VERTEX_BYTES, &records[i], VERTEX_BYTES);
    bool is_written = draft_write(writer->draft, vertices, count * VERTEX_BYTES, &writer->failure);
    g_free(vertices);
    return is_written;
}

bool cloud_write(Stage *stage, const Draft *draft, GError **error) {
    if (!write_header(stage, draft, error)) return false;
    Writer writer = {.draft = draft};
    bool is_read = stage_read_particles(stage, write_records, &writer, error);
    if (!writer.failure) return is_read;
    g_clear_error(error);
    g_propagate_error(error, writer.failure);
    return false;
}
