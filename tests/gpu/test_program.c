#include "gpu/program.h"
#include "render/params.h"
#include "support/test.h"

TEST(a_pass_covers_its_target_as_compute_and_as_fragments) {
    Gpu *gpu = *state;
    enum { WIDTH = 37, HEIGHT = 11 };
    float ramp[HEIGHT][WIDTH], blurred[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) ramp[y][x] = (float)(x + 2 * y + 1);
    Texture source = texture_create(gpu, GL_R32F, (Size){WIDTH, HEIGHT});
    texture_write(gpu, &source, GL_FLOAT, ramp);

    for (int by_compute = 0; by_compute < 2; by_compute++) {
        gpu->passes_by_compute = by_compute;
        Texture target = texture_create(gpu, GL_R32F, source.size);
        BloomParams params = {.target_size = {WIDTH, HEIGHT}};
        gpu_use_pass(gpu, "render/bloom_blur.glsl", NULL);
        gpu_set_block(gpu, BloomParams, &params);
        gpu_set_texture(gpu, "neighbour", &source);
        gpu_run_pass(gpu, &target);
        texture_read(gpu, &target, GL_FLOAT, blurred);
        // A blur leaves a ramp as it is, but at the edges.
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                bool is_edge = x < 3 || y < 3 || x >= WIDTH - 3 || y >= HEIGHT - 3;
                assert_near(blurred[y][x], ramp[y][x], is_edge ? 3 : 0.01);
            }
        }
        texture_destroy(gpu, &target);
    }
    texture_destroy(gpu, &source);
}

TEST(a_compile_error_names_its_file_and_line) {
    Gpu *gpu = *state;
    ProgramParams params = gpu_pass_program(gpu, "render/bloom_blur.glsl");
    params.parts.user_name = "mine.glsl";
    params.parts.user_text = "vec4 mine() {\n\n    return missing;\n}";
    assert_false(gpu_use(gpu, &params));
    g_autoptr(GError) error = NULL;
    assert_false(gpu_check(gpu, &error));
    assert_contains(error->message, "mine.glsl:3: ");
    assert_contains(error->message, "missing");
}

TEST(a_seventeenth_texture_is_an_error) {
    Gpu *gpu = *state;
    g_autoptr(GString) text = g_string_new("uniform sampler2D t0");
    for (int i = 1; i < 17; i++) g_string_append_printf(text, ", t%d", i);
    g_string_append(text, ";\nvec3 field(vec3 p, float t) { return vec3(0)");
    for (int i = 0; i < 17; i++)
        g_string_append_printf(text, " + textureLod(t%d, p.xy, 0.).xyz", i);
    g_string_append(text, "; }");
    SourceParts parts = {.model = "sim/flow.glsl",
                         .defines = "USER_FIELD",
                         .user_name = "mine.glsl",
                         .user_text = text->str};
    assert_false(gpu_use(gpu, &(ProgramParams){.compute = "sim/update.comp", .parts = parts}));
    g_autoptr(GError) error = NULL;
    assert_false(gpu_check(gpu, &error));
    assert_contains(error->message, "16 textures");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_covers_its_target_as_compute_and_as_fragments),
        cmocka_unit_test(a_compile_error_names_its_file_and_line),
        cmocka_unit_test(a_seventeenth_texture_is_an_error),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
