#include "shape/helper/models/assimp/import_files.h"

typedef struct {
    struct aiFile base;
    GMappedFile *mapping; // NULL for the model itself
    Bytes bytes;
    size_t at;
    Progress progress;
} OpenFile;

static size_t read_file(struct aiFile *base, char *into, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)base;
    Bytes part = bytes_part(file->bytes, file->at, size * count);
    if (part.size == 0) return 0;
    progress_report(file->progress, file->at, file->bytes.size);
    memcpy(into, part.data, part.size);
    file->at += part.size;
    return part.size / size;
}

static size_t tell(struct aiFile *base) {
    return ((OpenFile *)base)->at;
}

static size_t size_of(struct aiFile *base) {
    return ((OpenFile *)base)->bytes.size;
}

static enum aiReturn seek(struct aiFile *base, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)base;
    size_t start = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? file->at : size_of(base);
    file->at = start + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name,
                                const char *mode G_GNUC_UNUSED) {
    const ImportFiles *files = (const ImportFiles *)system->UserData;
    OpenFile file = {
        .base = {
            .ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek}};
    if (g_str_equal(name, files->model_name)) {
        file.bytes = files->model;
        file.progress = files->progress;
    } else {
        g_autofree char *absolute = g_canonicalize_filename(name, NULL);
        file.mapping = file_open_linked(files->model_name, absolute);
        if (!file.mapping) return NULL;
        file.bytes = file_bytes(file.mapping);
    }
    return g_memdup2(&file, sizeof file);
}

static void close_file(struct aiFileIO *system G_GNUC_UNUSED, struct aiFile *base) {
    OpenFile *file = (OpenFile *)base;
    if (file->mapping) g_mapped_file_unref(file->mapping);
    g_free(file);
}

struct aiFileIO import_files_open(ImportFiles *files) {
    return (struct aiFileIO){open_file, close_file, (aiUserData)files};
}
