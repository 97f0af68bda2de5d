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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_covers_its_target_as_compute_and_as_fragments),
        cmocka_unit_test(a_compile_error_names_its_file_and_line),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
