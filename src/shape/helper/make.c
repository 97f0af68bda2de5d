#include "shape/helper/make.h"

#include "shape/helper/picture.h"

bool make(const Job *job, Progress progress, Loaded *loaded, GError **error) {
    g_autoptr(GMappedFile) file = file_open(job->request.text, error);
    return file && picture_decode(file_bytes(file), (PictureWish){.largest = job->largest},
                                  progress, &loaded->picture, NULL, error);
}
