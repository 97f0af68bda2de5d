#include "inputs.h"

#include "base/random.h"

#include <gio/gio.h>
#include <math.h>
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

static void find_corners(int triangle, int side, int32_t corners[3]) {
    int first = triangle / 2, beside = first - first % side + (first + 1) % side;
    corners[0] = first;
    corners[1] = (beside + side) % (side * side);
    corners[2] = triangle % 2 ? beside : (first + side) % (side * side);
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
        int32_t corners[3];
        find_corners(i, side, corners);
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

void write_gltf_torus(const char *path, double million_triangles, bool is_skinned) {
    static const float keys[] = {0, 1, 2, 0, 0, 0, 1, 0, 0.5f, 0, 0.866f, 0, 0, 0, 1};
    int side = (int)ceil(sqrt(million_triangles * 5e5)), count = side * side;
    int bytes = (int)sizeof keys + (is_skinned ? 44 : 36) * count;
    g_autofree char *skin = g_strdup_printf(
        ",{'bufferView':0,'byteOffset':%d,'componentType':5121,'count':%d,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':%d,'componentType':5121,'normalized':true,'count':%d,'type':'VEC4'}],"
        "'skins':[{'joints':[1,2]}],'animations':[{'samplers':[{'input':0,'output':1}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}",
        60 + 36 * count, count, 60 + 40 * count, count);
    g_autofree char *json = g_strdup_printf(
        "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%d}],'bufferViews':[{'buffer':0,'byteLength':%d}],"
        "'nodes':[{'mesh':0%s},{},{}],'materials':[{'doubleSided':true}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':2%s},'indices':3,'material':0}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':12,'componentType':5126,'count':3,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':%d,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':%d,'componentType':5125,'count':%d,'type':'SCALAR'}%s]}   ",
        bytes, bytes, is_skinned ? ",'skin':0" : "",
        is_skinned ? ",'JOINTS_0':4,'WEIGHTS_0':5" : "", count, 60 + 12 * count, 6 * count,
        is_skinned ? skin : "");
    int length = (int)strlen(g_strdelimit(json, "'", '"')) / 4 * 4;
    FILE *file = create(path);
    fwrite((int32_t[]){0x46546c67, 2, 28 + length + bytes, length, 0x4e4f534a}, 4, 5, file);
    fwrite(json, (size_t)length, 1, file);
    fwrite((int32_t[]){bytes, 0x4e4942}, 4, 2, file);
    fwrite(keys, sizeof keys, 1, file);
    for (int i = 0; i < count; i++) write_vertex(file, false, i, side);
    for (int i = 0; i < 2 * count; i++) {
        int32_t corners[3];
        find_corners(i, side, corners);
        fwrite(corners, sizeof corners, 1, file);
    }
    for (int i = 0; is_skinned && i < count; i++) fwrite("\0\1\0", 4, 1, file);
    for (int i = 0; is_skinned && i < count; i++) {
        uint8_t bent = (uint8_t)(127.5 + 127 * cos(2 * G_PI * i / count));
        fwrite((uint8_t[4]){255 - bent, bent}, 4, 1, file);
    }
    fclose(file);
}

static void point_on_sphere(Random *random, float point[3]) {
    double height = random_between(random, -1, 1), angle = random_between(random, 0, 2 * G_PI);
    point[0] = (float)(sqrt(1 - height * height) * cos(angle));
    point[1] = (float)height;
    point[2] = (float)(sqrt(1 - height * height) * sin(angle));
}

// Version 3, without the harmonics, which come last and are never unpacked.
static void write_spz(const char *path, uint32_t count) {
    g_autoptr(GByteArray) plain = g_byte_array_new();
    g_byte_array_append(plain, (const uint8_t *)(uint32_t[]){0x5053474e, 3, count, 12 << 8}, 16);
    Random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        float point[3];
        point_on_sphere(&random, point);
        for (int axis = 0; axis < 3; axis++)
            g_byte_array_append(plain, (const uint8_t *)&(int32_t){(int32_t)(point[axis] * 4096)},
                                3);
    }
    for (size_t i = 0; i < 11 * (size_t)count; i++)
        g_byte_array_append(plain, &(uint8_t){(uint8_t)(40 + random_bits(&random) % 48)}, 1);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, NULL);
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    g_autoptr(GOutputStream) packed =
        g_converter_output_stream_new(G_OUTPUT_STREAM(stream), G_CONVERTER(gzip));
    g_output_stream_write_all(packed, plain->data, plain->len, NULL, NULL, NULL);
    g_output_stream_close(packed, NULL, NULL);
}

void write_splats(const char *path, double million_splats) {
    enum { HARMONICS = 45 };
    uint32_t count = (uint32_t)(million_splats * 1e6);
    if (g_str_has_suffix(path, ".spz")) {
        write_spz(path, count);
        return;
    }
    bool is_ply = g_str_has_suffix(path, ".ply");
    FILE *file = create(path);
    if (is_ply) {
        fprintf(file, "ply\nformat binary_little_endian 1.0\nelement vertex %u\n", count);
        g_auto(GStrv) names = g_strsplit(
            "x y z scale_0 scale_1 scale_2 f_dc_0 f_dc_1 f_dc_2 opacity rot_0 rot_1 rot_2 rot_3 nx ny nz",
            " ", -1);
        for (char **name = names; *name; name++) fprintf(file, "property float %s\n", *name);
        for (int i = 0; i < HARMONICS; i++) fprintf(file, "property float f_rest_%d\n", i);
        fputs("end_header\n", file);
    }
    Random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        float row[17 + HARMONICS] = {0};
        point_on_sphere(&random, row);
        for (int k = 3; k < 6; k++)
            row[k] = (float)random_between(&random, is_ply ? -8 : 3e-4, is_ply ? -5 : 7e-3);
        for (int k = 6; k < 14; k++) row[k] = (float)random_between(&random, -1, 2);
        if (!is_ply) memcpy(row + 6, (uint32_t[]){random_bits(&random), random_bits(&random)}, 8);
        fwrite(row, sizeof(float), is_ply ? G_N_ELEMENTS(row) : 8, file);
    }
    fclose(file);
}
