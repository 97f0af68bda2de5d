// The scans of model_files.h, each written from its format's description.
#include "shapes/model_files.h"

#include <gio/gio.h>
#include <zstd.h>

// With Y up. The last is long along its own Y, and turned by a quarter about Z.
static const struct {
    double position[3], colour[3], opacity, size[3], rotation[4]; // w, x, y, z
} splats[3] = {
    {{0, 1, 0}, {0, 0, 1}, 1, {0.05, 0.05, 0.01}, {1, 0, 0, 0}},
    {{-1, -1, 0}, {1, 0, 0}, 1, {0.1, 0.1, 0.01}, {1, 0, 0, 0}},
    {{1, -1, 0}, {0, 1, 0}, 0.5, {0.025, 0.1, 0.01}, {0.7071, 0, 0, 0.7071}},
};

// Training's formats have Y down.
static double flipped(int splat, int axis) {
    return splats[splat].position[axis] * (axis ? -1 : 1);
}

static double harmonic(double colour) {
    return (colour - 0.5) * 2 * sqrt(G_PI);
}

static GString *ply_with(const char *elements) {
    GString *ply = g_string_new("ply\nformat binary_little_endian 1.0\n");
    g_auto(GStrv) words = g_strsplit(elements, " ", -1);
    for (char **word = words; *word; word++) {
        char *count = strchr(*word, '=');
        if (count)
            g_string_append_printf(ply, "element %.*s %s\n", (int)(count - *word), *word,
                                   count + 1);
        else
            g_string_append_printf(ply, "property %s %s\n",
                                   g_str_has_prefix(*word, "packed") ? "uint" : "float", *word);
    }
    return g_string_append(ply, "end_header\n");
}

static GString *trained_ply(void) {
    GString *ply = ply_with(
        "vertex=3 x f_dc_0 scale_0 y f_dc_1 scale_1 z f_dc_2 scale_2 f_rest_0 opacity rot_0 rot_1 rot_2 rot_3");
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            APPEND(ply, float, (float)flipped(i, axis), (float)harmonic(splats[i].colour[axis]),
                   (float)log(splats[i].size[axis]));
        APPEND(ply, float, 7, splats[i].opacity < 1 ? 0.f : 20.f);
        for (int part = 0; part < 4; part++)
            APPEND(ply, float, 3 * (float)splats[i].rotation[part]);
    }
    return ply;
}

static uint32_t pack(double share, int bits, int shift) {
    return (uint32_t)lround(share * ((1 << bits) - 1)) << shift;
}

static GString *compressed_ply(void) {
    GString *ply = ply_with(
        "chunk=1 min_x min_y min_z max_x max_y max_z min_scale_x min_scale_y min_scale_z max_scale_x max_scale_y max_scale_z "
        "min_r min_g min_b max_r max_g max_b vertex=3 packed_position packed_rotation packed_scale packed_color");
    APPEND(ply, float, -1, -1, -1, 1, 1, 1, -5, -5, -5, 0, 0, 0, 0, 0, 0, 2, 2, 2);
    for (int i = 0; i < 3; i++) {
        uint32_t position = 0, rotation = 0, size = 0, colour = pack(splats[i].opacity, 8, 0);
        for (int axis = 0; axis < 3; axis++) {
            int bits = axis == 1 ? 10 : 11, shift = (int[]){21, 11, 0}[axis];
            position |= pack(flipped(i, axis) / 2 + 0.5, bits, shift);
            size |= pack(log(splats[i].size[axis]) / 5 + 1, bits, shift);
            rotation |= pack(splats[i].rotation[axis + 1] / G_SQRT2 + 0.5, 10, 20 - 10 * axis);
            colour |= pack(splats[i].colour[axis] / 2, 8, 24 - 8 * axis);
        }
        APPEND(ply, uint32_t, position, rotation, size, colour);
    }
    return ply;
}

static GString *web_splat(void) {
    GString *file = g_string_new(NULL);
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++) APPEND(file, float, (float)flipped(i, axis));
        for (int axis = 0; axis < 3; axis++) APPEND(file, float, (float)splats[i].size[axis]);
        for (int c = 0; c < 3; c++) APPEND(file, uint8_t, (uint8_t)pack(splats[i].colour[c], 8, 0));
        APPEND(file, uint8_t, (uint8_t)pack(splats[i].opacity, 8, 0));
        for (int part = 0; part < 4; part++)
            APPEND(file, uint8_t, (uint8_t)(splats[i].rotation[part] * 127 + 128));
    }
    return file;
}

static void append_spz_column(GString *file, int column, uint32_t version) {
    for (int i = 0; i < 3; i++) {
        if (column == 1) APPEND(file, uint8_t, (uint8_t)pack(splats[i].opacity, 8, 0));
        if (column == 4 && version > 2)
            APPEND(file, uint32_t, 3U << 30 | pack(splats[i].rotation[3] * G_SQRT2, 9, 0));
        for (int axis = 0; axis < 3; axis++) {
            int32_t fixed = (int32_t)(splats[i].position[axis] * 4096);
            if (column == 0) g_string_append_len(file, (const char *)&fixed, 3);
            if (column == 2)
                APPEND(file, uint8_t,
                       (uint8_t)pack(harmonic(splats[i].colour[axis]) * 0.15 + 0.5, 8, 0));
            if (column == 3)
                APPEND(file, uint8_t, (uint8_t)lround((log(splats[i].size[axis]) + 10) * 16));
            if (column == 4 && version == 2)
                APPEND(file, uint8_t, (uint8_t)pack(splats[i].rotation[axis + 1] / 2 + 0.5, 8, 0));
        }
    }
}

static GString *gzipped_spz(uint32_t version) {
    g_autoptr(GString) plain = g_string_new("NGSP");
    APPEND(plain, uint32_t, version, 3, 12 << 8);
    for (int column = 0; column < 5; column++) append_spz_column(plain, column, version);
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
    char packed[256];
    size_t read = 0, written = 0;
    g_converter_convert(G_CONVERTER(gzip), plain->str, plain->len, packed, sizeof packed,
                        G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
    return g_string_new_len(packed, (gssize)written);
}

static GString *spz_2(void) {
    return gzipped_spz(2);
}

static GString *spz_3(void) {
    return gzipped_spz(3);
}

static GString *spz_4(void) {
    GString *file = g_string_new("NGSP");
    APPEND(file, uint32_t, 4, 3, 12 << 8 | 5 << 24, 32, 0, 0, 0);
    g_autoptr(GString) streams = g_string_new(NULL);
    for (int column = 0; column < 5; column++) {
        g_autoptr(GString) plain = g_string_new(NULL);
        append_spz_column(plain, column, 4);
        char packed[256];
        size_t size = ZSTD_compress(packed, sizeof packed, plain->str, plain->len, 1);
        APPEND(file, uint64_t, size, plain->len);
        g_string_append_len(streams, packed, (gssize)size);
    }
    return g_string_append_len(file, streams->str, (gssize)streams->len);
}

const ScanFile splat_files[] = {
    {"trained.ply", trained_ply},
    {"compressed.ply", compressed_ply},
    {"web.splat", web_splat},
    {"2.spz", spz_2},
    {"3.spz", spz_3},
    {"4.spz", spz_4},
};

static GString *xyz_with_normals(void) {
    return g_string_new(
        "# a survey\n500000.00 6000000.00 9 0 0 1 255 0 0\n\n500000.04 6000000.00 9 0 0 1 0 255 0\n"
        "500000.00 6000000.02 9 0 0 1 0 0 255\n");
}

static GString *xyz_with_heading(void) {
    return g_string_new("\xef\xbb\xbf//X;Y;Z;Class;Time;R;G;B\r\n500000;6000000;9;2;5;1;0;0\r\n"
                        "500000,04;6000000;9;2;6;0;1;0\r\n500000;6000000,02;9;2;7;0;0;1");
}

static GString *pts(void) {
    return g_string_new(
        "3\n5e5,6e6,9,-200,255,0,0\n500000.04,6e6,9,17,0,255,0\n5e5,6000000.02,9,3,0,0,255\n");
}

static GString *pcd_with(const char *layout) {
    return g_string_append(
        g_string_new("VERSION .7\nFIELDS x y z _ rgb\nSIZE 8 8 4 1 4\nTYPE F F F U F\n"
                     "COUNT 1 1 1 2 1\nWIDTH 3\nHEIGHT 1\nPOINTS 3\nDATA "),
        layout);
}

static GString *text_pcd(void) {
    return pcd_with(
        "ascii\n5e5 6e6 9 0 0 16711680\n500000.04 6e6 9 0 0 9.147676e-41\n5e5 6000000.02 9 0 0 4278190335\n");
}

static GString *binary_pcd(void) {
    GString *file = pcd_with("binary\n");
    for (int i = 0; i < 3; i++) {
        APPEND(file, double, 5e5 + 0.04 * (i == 1), 6e6 + 0.02 * (i == 2));
        APPEND(file, uint8_t, 0, 0, 0, 0, 7, 7);
        APPEND(file, uint32_t, 0xff0000U >> 8 * i);
    }
    return file;
}

// Two runs of literal bytes, a long copy that makes the zeros, and another run.
static GString *compressed_pcd(void) {
    GString *file = pcd_with("binary_compressed\n");
    APPEND(file, uint32_t, 67, 78);
    APPEND(file, uint8_t, 23);
    APPEND(file, double, 5e5, 500000.04, 5e5);
    APPEND(file, uint8_t, 24);
    APPEND(file, double, 6e6, 6e6, 6000000.02);
    APPEND(file, uint8_t, 0, 7 << 5, 17 - 9, 0, 11);
    APPEND(file, uint32_t, 0xff0000, 0xff00, 0xff);
    return file;
}

// Z is up. A fourth point is noise.
static GString *las_of(uint8_t minor, uint8_t format, uint16_t bright) {
    bool is_new = format >= 6;
    uint8_t header[375] = {'L', 'A', 'S', 'F', [24] = 1, minor, [96] = 375 % 256, 1, [104] = format,
                           40};
    header[is_new ? 247 : 107] = 4;
    memcpy(header + 131, (double[]){0.01, 0.01, 0.001, 5e5, 6e6, 0}, sizeof(double[6]));
    GString *file = g_string_new_len((const char *)header, sizeof header);
    for (int i = 0; i < 4; i++) {
        uint8_t record[40] = {0};
        memcpy(record, (int32_t[]){i == 1 ? 2 : -2, i == 3 ? 9999 : 0, i == 2 ? 20 : 0}, 12);
        record[is_new ? 16 : 15] = i == 3 ? 7 : 2;
        memcpy(record + (is_new ? 30 : 20) + 2 * i, &bright, 2);
        g_string_append_len(file, (const char *)record, sizeof record);
    }
    return file;
}

static GString *old_las(void) {
    return las_of(2, 2, 255);
}

static GString *new_las(void) {
    return las_of(4, 7, 65535);
}

const ScanFile cloud_files[] = {
    {"normals.xyz", xyz_with_normals},
    {"HEADING.XYZ", xyz_with_heading},
    {"scan.pts", pts},
    {"text.pcd", text_pcd},
    {"binary.pcd", binary_pcd},
    {"compressed.pcd", compressed_pcd},
    {"old.las", old_las},
    {"new.las", new_las},
};
