#include "shapes/fixtures.h"

#include <glib/gstdio.h>

enum { SITES = 40000 };

#define PLY_POINTS(count)                                                                          \
    "ply\nformat ascii 1.0\nelement vertex " #count                                                \
    "\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_COLOURS "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define PLY_FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"

// Every model called a corner is the lower left half of a square, twice as wide as it is high.
static const float corner[9] = {10, 20, 5, 14, 20, 5, 10, 22, 5};
static const char corner_obj[] = "v 10 20 5\nv 14 20 5\nv 10 22 5\nf 1 2 3\n";

static Loaded load_model(const char *name, const void *data, gssize size) {
    g_autofree char *path = scratch_file(name, data, size);
    return loaded_from(load_file(path, SITES));
}

static void assert_model_refused(const char *name, const void *data, gssize size,
                                 const char *cause) {
    g_autofree char *path = scratch_file(name, data, size);
    assert_refused(load_file(path, SITES), name, cause);
}

// A colour without alpha stands for none of the model's own.
static void assert_is_corner(Loaded loaded, Rgba colour) {
    const Shape *shape = &loaded.shape;
    assert_int_equal(shape->count, SITES);
    assert_near(shape->extent[1], 0.5, 1e-5);
    assert_int_equal(shape->takes_palette, colour.alpha == 0);
    for (uint32_t i = 0; i < SITES; i++) {
        Place place = shape->places[i];
        assert_between(coordinate_of(place.x) / 2 + coordinate_of(place.y), -1.001, 0.001);
        assert_near(coordinate_of(place.z), 0, 1e-4);
        assert_colour_near(shape->colours[i], colour, 1);
    }
    loaded_destroy(&loaded);
}

static void assert_shows_quarters(Loaded loaded) {
    for (uint32_t i = 0; i < loaded.shape.count; i++) {
        double x = coordinate_of(loaded.shape.places[i].x),
               y = coordinate_of(loaded.shape.places[i].y);
        if (fabs(x) > 0.01 && fabs(y) > 0.01)
            assert_colour_near(loaded.shape.colours[i], quarter_colours[(y < 0) * 2 + (x > 0)], 1);
    }
    assert_int_equal(loaded.shape.count, SITES);
    loaded_destroy(&loaded);
}

// A square, cut into a fan of triangles whose areas differ a millionfold.
static char *scratch_fan(void) {
    g_autoptr(GString) obj =
        g_string_new("v 0 0 0\nv 0 1000000 0\nv 1000000 0 0\nv 1000000 1000000 0\nf 1 4 2\n");
    int corners = 4, previous = 3;
    for (int y = 1; y < 1000000; y += 1 + y / 9, previous = corners) {
        g_string_append_printf(obj, "v 1000000 %d 0\n", y);
        g_string_append_printf(obj, "f 1 %d %d\n", previous, ++corners);
    }
    g_string_append_printf(obj, "f 1 %d 4\n", previous);
    return scratch_file("fan.obj", obj->str, -1);
}

TEST(sites_follow_area_by_chi_squared) {
    g_autofree char *path = scratch_fan();
    g_auto(Loaded) loaded = loaded_from(load_file(path, SITES));
    int counts[16][16] = {0};
    for (uint32_t i = 0; i < loaded.shape.count; i++)
        counts[loaded.shape.places[i].y / 4096][loaded.shape.places[i].x / 4096]++;
    double expected = SITES / 256., chi_squared = 0;
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++) chi_squared += pow(counts[y][x] - expected, 2) / expected;
    assert_between(chi_squared, 0, 255); // the mean for independent samples, which these must beat
    assert_near(loaded.shape.spacing, 2 / sqrt(SITES), 1e-5);
}

TEST(the_seed_decides_the_sites_and_neighbours_stay_near) {
    g_autofree char *path = scratch_fan();
    g_auto(Loaded) first = loaded_from(load_file(path, SITES));
    g_auto(Loaded) again = loaded_from(load_file(path, SITES));
    g_auto(Loaded) other =
        loaded_from(load_shape(&(ShapeRequest){.text = path, .sites = SITES, .seed = 2}));
    const Place *places = first.shape.places;
    assert_memory_equal(places, again.shape.places, SITES * sizeof(Place));
    assert_memory_not_equal(places, other.shape.places, SITES * sizeof(Place));
    for (int i = 1; i < SITES; i++)
        assert_between(hypot(places[i].x - places[i - 1].x, places[i].y - places[i - 1].y), 0,
                       65536 / 25.);
}

TEST(obj_reads_as_people_save_it) {
    assert_is_corner(load_model("plain.obj", corner_obj, -1), (Rgba){0});
    assert_is_corner(
        load_model("WINDOWS.OBJ",
                   "\xef\xbb\xbfv 10 20 5\r\n\r\nv 14,0 20 5\r\nv 10 22 5\r\nv 99 9 9\r\nf 1 2 3",
                   -1),
        (Rgba){0});
    assert_is_corner(
        load_model("tinted.obj",
                   "v 10 20 5 1 0 0.4\nv 14 20 5 1 0 0.4\nv 10 22 5 1 0 0.4\nf 1 2 3\n", -1),
        (Rgba){255, 0, 102, 255});
    g_free(scratch_file("paint.mtl", "newmtl blue\nKd 0.2 0.4 0.8\n", -1));
    g_autofree char *painted = g_strconcat("mtllib paint.mtl\nusemtl blue\n", corner_obj, NULL);
    assert_is_corner(load_model("painted.obj", painted, -1), (Rgba){51, 102, 204, 255});
}

TEST(obj_reads_as_exporters_write_it) {
    const char *const files[] = {
        "f 1 2 3\nv 0 0 0\nv 1. 0 -.0\nv 0 .5 +0\n",
        "v 0 0 0\rv 4e0 0 0\rv 0 \\\r 2 0\rvn 0 0 1\rf -3/9/1 \\\r-2/9/1 -1/9/1 # no vt\r",
        "v 500000.10 6000000.1 9\nv 500000.14 6000000.1 9\nv 500000.10 6000000.12 9\nf 1 2 3\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_is_corner(load_model("written.obj", files[i], -1), (Rgba){0});
    assert_is_corner(
        load_model("wide.obj",
                   "v 0 0 0 65535 0 26214\nv 2 0 0 65535 0 26214\nv 0 1 0 65535 0 26214\nf 1 2 3\n",
                   -1),
        (Rgba){255, 0, 102, 255});

    g_free(scratch_png("1 Skin.png", quarters_picture((Size){8, 8})));
    const char *const maps[] = {"-o 0.5 0 0 -s 1 1 1 \"1 Skin.png\"",
                                "-bm 2 -s 9 1 1 -clamp on  1 skin.PNG  ", "-o .5 0 0 '1 Skin.png'"};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autofree char *mtl = g_strdup_printf("newmtl  My skin \r\n\tMAP_KD %s\r\n", maps[i]);
        g_free(scratch_file("my skin.mtl", mtl, -1));
        g_autofree char *text =
            g_strconcat("mtllib \"my skin.mtl\"\nusemtl My skin\nvt 0.25 0.75\n",
                        "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1/1 2/1 3/1\n", NULL);
        if (i == 1) g_strdelimit(strstr(text, "usemtl"), "M", 'm');
        assert_is_corner(load_model("mapped.obj", text, -1), quarter_colours[1]);
    }
}

TEST(a_concave_face_is_filled_within_its_outline) {
    g_auto(Loaded) loaded = load_model(
        "l.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n", -1);
    assert_near(loaded.shape.spacing, sqrt(3. / SITES), 1e-5);
    for (uint32_t i = 0; i < SITES; i++)
        assert_true(MIN(loaded.shape.places[i].x, loaded.shape.places[i].y) < 32770);
}

TEST(ply_reads_in_any_order_and_range) {
    assert_is_corner(
        load_model(
            "first.ply",
            "ply\nformat ascii 1.0\n" PLY_FACES(
                1) "element vertex 3\nproperty float x\nproperty float y\n"
                   "property float red\nproperty float green\nproperty float blue\nend_header\n"
                   "3 0 1 2\n0 0 9 80 200\n1 0 9 80 200\n0 .5 9 80 200\n",
            -1),
        (Rgba){9, 80, 200, 255});
    assert_is_corner(
        load_model(
            "strip.ply",
            PLY_POINTS(3) "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
                          "0 0 0\n2 0 0\n0 1 0\n4 0 1 2 -1\n",
            -1),
        (Rgba){0});
}

TEST(stl_reads_as_text_and_as_bytes) {
    const char text[] =
        "solid c\nfacet normal 0 0 0\nouter loop\nvertex 10 20 5\nvertex 14 20 5\nvertex 10 22 5\nendloop\nendfacet\nendsolid c\n";
    assert_is_corner(load_model("text.stl", text, -1), (Rgba){0});
    assert_model_refused("cut.stl", text, sizeof text - 20, "cut off");
    uint8_t bytes[134] = {'s', 'o', 'l', 'i', 'd', [80] = 1};
    memcpy(bytes + 96, corner, sizeof corner);
    assert_is_corner(load_model("bytes.stl", bytes, sizeof bytes), (Rgba){0});
    bytes[133] = 0xfc;
    assert_is_corner(load_model("red.stl", bytes, sizeof bytes), (Rgba){255, 0, 0, 255});
    assert_model_refused("cut.stl", bytes, sizeof bytes - 9, "cut off");
}

TEST(ply_reads_in_each_encoding) {
    assert_is_corner(load_model("text.ply",
                                PLY_POINTS(3) PLY_FACES(1) PLY_COLOURS
                                "end_header\r\n10 20 5\r\n\r\n14,0 20 5\n10 22 5\n3 0 1 2 9 80 200",
                                -1),
                     (Rgba){9, 80, 200, 255});
    for (int is_big = 0; is_big < 2; is_big++) {
        g_autoptr(GString) ply = g_string_new(NULL);
        g_string_printf(
            ply,
            "ply\nformat binary_%s_endian 1.0\nelement vertex 3\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
            "property double x\nproperty double y\nproperty double z\nelement face 1\nproperty list char char vertex_index\nend_header\n",
            is_big ? "big" : "little");
        for (int i = 0; i < 9; i++) {
            if (i % 3 == 0) g_string_append(ply, "\n\rA"); // data that begins like a line's end
            double surveyed = corner[i] + 4e9;
            uint64_t bits = 0;
            memcpy(&bits, &surveyed, sizeof bits);
            bits = is_big ? GUINT64_TO_BE(bits) : GUINT64_TO_LE(bits);
            g_string_append_len(ply, (const char *)&bits, sizeof bits);
        }
        g_string_append_len(ply, "\3\0\1\2", 4);
        assert_is_corner(load_model("bytes.ply", ply->str, (gssize)ply->len),
                         (Rgba){10, 13, 65, 255});
        assert_model_refused("cut.ply", ply->str, (gssize)ply->len - 1, "cut off");
        assert_model_refused("cut.ply", ply->str, 70, "cut off");
    }
}

// One triangle with texture coordinates. Without a `uri`, its buffer is a GLB's own.
static char *gltf_of(const char *nodes, const char *material, const char *uri) {
    g_autofree char *json = g_strdup_printf(
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[%s],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':%s,"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}],"
        "'bufferViews':[{'buffer':0,'byteLength':60}],'buffers':[{%s'byteLength':60}]}    ",
        nodes, material, uri);
    return g_strndup(g_strdelimit(json, "'", '"'), strlen(json) / 4 * 4);
}

static const float gltf_buffer[15] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0};

TEST(gltf_applies_its_nodes_and_linear_colours) {
    // A mirror and a quarter turn swap X and Y, and the parent stretches X.
    const char *nodes =
        "{'children':[1],'scale':[2,1,1],'translation':[7,8,9]},{'mesh':0,'rotation':[0,0,0.70710678,0.70710678],'scale':[1,-1,1]}";
    g_free(scratch_file("my data.bin", gltf_buffer, sizeof gltf_buffer));
    g_autofree char *json =
        gltf_of(nodes, "{'baseColorFactor':[0.5,0.2159,0,1]}}]", "'uri':'my%20data.bin',");
    assert_is_corner(load_model("nodes.gltf", json, -1), (Rgba){188, 128, 0, 255});
}

TEST(textures_lie_the_right_way_up) {
    g_autofree char *texture = scratch_png("skin.png", quarters_picture((Size){64, 64}));
    g_free(scratch_file("skin.mtl", "newmtl skin\nKd 0 0 0\nmap_Kd C:\\Users\\me\\skin.png\n", -1));
    assert_shows_quarters(load_model(
        "skin.obj",
        "mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
        -1));
    assert_shows_quarters(load_model(
        "skin.ply",
        PLY_POINTS(4) "comment TextureFile skin.png\n" PLY_FACES(
            1) "property list uchar float texcoord\nend_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n",
        -1));

    g_autofree char *png = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(texture, &png, &size, NULL));
    g_autofree char *encoded = g_base64_encode((const guchar *)png, size);
    g_autofree char *material = g_strdup_printf(
        "{'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],'images':[{'uri':'data:image/png;base64,%s'}]",
        encoded);
    g_autofree char *json = gltf_of("{'mesh':0}", material, "");
    uint32_t length = (uint32_t)strlen(json);
    uint32_t head[] = {0x46546c67, 2, length + 88, length, 0x4e4f534a}, middle[] = {60, 0x4e4942};
    g_autoptr(GString) glb = g_string_new_len((const char *)head, sizeof head);
    g_string_append_len(g_string_append(glb, json), (const char *)middle, sizeof middle);
    g_string_append_len(glb, (const char *)gltf_buffer, sizeof gltf_buffer);
    assert_shows_quarters(load_model("download", glb->str, (gssize)glb->len));
    assert_model_refused("cut.glb", glb->str, (gssize)glb->len - 8, "cut off");
}

TEST(a_point_cloud_is_used_as_it_is_and_can_be_stood_up) {
    g_autofree char *path =
        scratch_file("cloud.ply",
                     PLY_POINTS(4) PLY_COLOURS
                     "end_header\n0 0 0 1 1 1\nnan 0 0 9 9 9\n0 0 4 2 2 2\n2 0 4 3 3 3\n",
                     -1);
    g_auto(Loaded) loaded =
        loaded_from(load_shape(&(ShapeRequest){.text = path, .sites = SITES, .up = UP_Z}));
    assert_int_equal(loaded.shape.form, SHAPE_CLOUD);
    assert_int_equal(loaded.shape.count, 3);
    const double expected[3][2] = {{-0.5, -1}, {-0.5, 1}, {0.5, 1}};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(loaded.shape.colours[i].red, i + 1);
        assert_near(coordinate_of(loaded.shape.places[i].x), expected[i][0], 1e-4);
        assert_near(coordinate_of(loaded.shape.places[i].y), expected[i][1], 1e-4);
    }
    assert_refused(load_solid(path), "cloud.ply", "surface");
}

TEST(faulty_and_huge_models_are_refused) {
    assert_model_refused("words.obj", "Dear reader, this is no model.\n", -1, "export it again");
    assert_model_refused("cut.obj", corner_obj, sizeof corner_obj - 4, "cut off");
    assert_model_refused("line.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n", -1, "no surface");
    assert_model_refused("index.ply", PLY_POINTS(1) PLY_FACES(1) "end_header\n0 0 0\n3 0 0 7\n", -1,
                         "face 1");
    assert_model_refused("garbled.ply", PLY_POINTS(3) "element\u00a0face 1\nend_header\n", -1,
                         "line 7");
    assert_model_refused("huge.ply", PLY_POINTS(3) PLY_FACES(50000001) "end_header\n", -1,
                         "limit of 50 million");
    g_autofree char *vast = scratch_file("vast.stl", "", 0);
    stretch_file(vast, 9000000000);
    assert_refused(load_file(vast, 1), "vast.stl", "limit of 8 GB");
    g_remove(vast);
}

TEST(a_fine_mesh_becomes_a_coarse_particle_of_the_same_form) {
    enum { RINGS = 40 };
    g_autoptr(GString) obj = g_string_new(NULL);
    for (int ring = 0; ring <= RINGS; ring++) {
        for (int step = 0; step <= RINGS; step++) {
            double down = G_PI * ring / RINGS, around = 2 * G_PI * step / RINGS;
            g_string_append_printf(obj, "v %ld %ld %ld\n", lround(9999 * sin(down) * cos(around)),
                                   lround(9999 * cos(down)),
                                   lround(9999 * sin(down) * sin(around)));
            if (ring && step)
                g_string_append_printf(obj, "f -1 -2 %d %d\n", -RINGS - 3, -RINGS - 2);
        }
    }
    g_autofree char *path = scratch_file("ball.obj", obj->str, -1);
    g_auto(Loaded) loaded = loaded_from(load_solid(path));
    assert_between(loaded.solid.count, 200, MOST_SOLID_TRIANGLES);
    for (uint32_t i = 0; i < 3 * loaded.solid.count; i++) {
        const float *point = loaded.solid.triangles[i / 3][i % 3];
        assert_near(hypotf(hypotf(point[0], point[1]), point[2]), 0.98, 0.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sites_follow_area_by_chi_squared),
        cmocka_unit_test(the_seed_decides_the_sites_and_neighbours_stay_near),
        cmocka_unit_test(obj_reads_as_people_save_it),
        cmocka_unit_test(obj_reads_as_exporters_write_it),
        cmocka_unit_test(a_concave_face_is_filled_within_its_outline),
        cmocka_unit_test(ply_reads_in_any_order_and_range),
        cmocka_unit_test(stl_reads_as_text_and_as_bytes),
        cmocka_unit_test(ply_reads_in_each_encoding),
        cmocka_unit_test(gltf_applies_its_nodes_and_linear_colours),
        cmocka_unit_test(textures_lie_the_right_way_up),
        cmocka_unit_test(a_point_cloud_is_used_as_it_is_and_can_be_stood_up),
        cmocka_unit_test(faulty_and_huge_models_are_refused),
        cmocka_unit_test(a_fine_mesh_becomes_a_coarse_particle_of_the_same_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
