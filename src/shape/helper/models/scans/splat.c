// The .splat files of web viewers: 32 bytes a splat, and no header.
#include "shape/helper/models/model.h"
#include "shape/helper/models/numbers.h"
#include "shape/helper/models/scans/gaussians.h"

enum { SIZES_AT = 12, COLOUR_AT = 24, ROTATION_AT = 28, RECORD_BYTES = 32 };

bool splat_read(const ModelFile *file, Mesh *mesh, GError **error) {
    size_t count = file->bytes.size / RECORD_BYTES;
    if (file->bytes.size % RECORD_BYTES != 0) return file_is_cut_off(error);
    if (!mesh_check_size(count, 0, error)) return false;
    mesh->up = UP_MINUS_Y;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = file->bytes.data + i * RECORD_BYTES;
        SplatRecord splat = {.opacity = record[COLOUR_AT + 3] / 255.};
        for (int axis = 0; axis < 3; axis++) {
            splat.position[axis] = number_at(record + 4 * axis, FLOAT32);
            splat.size[axis] = number_at(record + SIZES_AT + 4 * axis, FLOAT32);
            splat.colour[axis] = record[COLOUR_AT + axis] / 255.;
        }
        for (int part = 0; part < 4; part++)
            splat.rotation[part] = record[ROTATION_AT + part] - 128;
        mesh_add_splat(mesh, &splat);
        progress_report_rarely(file->progress, i, count);
    }
    return true;
}
