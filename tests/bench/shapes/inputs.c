#include "inputs.h"

#include "base/random.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) g_error("cannot write %s", path);
    return file;
}

void write_photo(const char *path, double megapixels) {
    FILE *file = create(path);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_height = (unsigned)sqrt(megapixels * 1e6 / 1.5);
    jpeg.image_width = jpeg.image_height * 3 / 2;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 92, true);
    jpeg_start_compress(&jpeg, true);
    g_autofree JSAMPLE *row = g_malloc(3 * (size_t)jpeg.image_width);
    Random random = {1};
    for (unsigned y = 0; y < jpeg.image_height; y++) {
        for (unsigned x = 0; x < jpeg.image_width; x++) {
            unsigned grain = random_bits(&random) % 24;
            for (unsigned c = 0; c < 3; c++)
                row[3 * x + c] =
                    (JSAMPLE)(abs((int)((x * (c + 1) + y * (3 - c)) / 16 % 400) - 200) +
                              (int)grain);
        }
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

static void write_vertex(FILE *file, bool as_text, int vertex, int side) {
    int ring = vertex / side;
    double around = 2 * G_PI * ring / side, across = 2 * G_PI * (vertex % side) / side;
    double girth = 0.4 + 0.05 * sin(9 * around + 3 * across), reach = 1 + girth * cos(across);
    float point[] = {(float)(reach * cos(around)), (float)(reach * sin(around)),
                     (float)(girth * sin(across))};
    if (as_text)
        fprintf(file, "v %f %f %f\n", point[0], point[1], point[2]);
    else
        fwrite(point, sizeof point, 1, file);
}

void write_torus(const char *path, double million_triangles) {
    bool is_stl = g_str_has_suffix(path, ".stl"), is_obj = g_str_has_suffix(path, ".obj");
    int side = (int)ceil(sqrt(million_triangles * 5e5)), vertices = side * side;
    FILE *file = create(path);
    if (is_stl)
        fwrite((int32_t[21]){[20] = 2 * vertices}, 4, 21, file);
    else if (!is_obj)
        fprintf(
            file,
            "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"
            "element face %d\nproperty list uchar int vertex_indices\nend_header\n",
            vertices, 2 * vertices);
    for (int i = 0; i < vertices && !is_stl; i++) write_vertex(file, is_obj, i, side);
    for (int i = 0; i < 2 * vertices; i++) {
        int first = i / 2, beside = first - first % side + (first + 1) % side;
        int32_t corners[] = {first, (beside + side) % vertices,
                             i % 2 ? beside : (first + side) % vertices};
        if (is_obj) {
            fprintf(file, "f %d %d %d\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
        } else if (is_stl) {
            fwrite((float[3]){0}, 4, 3, file);
            for (int corner = 0; corner < 3; corner++)
                write_vertex(file, false, corners[corner], side);
            fwrite("\0", 2, 1, file);
        } else {
            fputc(3, file);
            fwrite(corners, sizeof corners, 1, file);
        }
    }
    fclose(file);
}
