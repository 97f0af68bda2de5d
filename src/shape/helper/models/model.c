#include "shape/helper/models/model.h"

typedef struct {
    const char *extension, *signature; // the second may be NULL
    ModelReader *read;
    bool names_files;
} Format;

static const Format formats[] = {
    {".glb", "glTF", gltf_read, true}, {".gltf", NULL, gltf_read, true},
    {".vrm", NULL, gltf_read, true},   {".obj", NULL, obj_read, true},
    {".ply", "ply\n", ply_read, true}, {".ply", "ply\r", ply_read, true},
    {".stl", NULL, stl_read, false},   {".splat", NULL, splat_read, false},
    {".spz", "NGSP", spz_read, false}, {".xyz", NULL, xyz_read, false},
    {".pts", NULL, xyz_read, false},   {".pcd", "# .PCD", pcd_read, false},
    {".las", "LASF", las_read, false},
};

static const Format *format_of(const ModelFile *file) {
    static const Format imported = {.read = import_read, .names_files = true};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].signature && bytes_match(file->bytes, 0, formats[i].signature))
            return &formats[i];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (file_has_extension(file->path, formats[i].extension)) return &formats[i];
    return import_knows(file->path) ? &imported : NULL;
}

bool model_is_known(const ModelFile *file) {
    return format_of(file);
}

// Some Windows programs save text as UTF-16. NULL for any other file.
static GBytes *from_utf16(Bytes file) {
    bool is_wide = (bytes_match(file, 0, "\xff\xfe") && bytes_number(file, 3, 1, false) == 0 &&
                    bytes_number(file, 5, 1, false) == 0) ||
                   (bytes_match(file, 0, "\xfe\xff") && bytes_number(file, 2, 1, false) == 0 &&
                    bytes_number(file, 4, 1, false) == 0);
    size_t size = 0;
    char *text = is_wide ? g_convert((const char *)file.data, (gssize)file.size, "UTF-8", "UTF-16",
                                     NULL, &size, NULL)
                         : NULL;
    return text ? g_bytes_new_take(text, size) : NULL;
}

bool model_read(const ModelFile *file, Mesh *mesh, GError **error) {
    const Format *format = format_of(file);
    if (!format) return error_fail(error, "it is not a model (" MODEL_FORMATS ")");
    if (file->lists_only && !format->names_files) return true;
    ModelFile narrowed = *file;
    g_autoptr(GBytes) text = format->extension ? from_utf16(file->bytes) : NULL;
    if (text) narrowed.bytes.data = g_bytes_get_data(text, &narrowed.bytes.size);
    return format->read(&narrowed, mesh, error);
}
