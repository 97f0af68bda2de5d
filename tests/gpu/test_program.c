#include "gpu/program.h"
#include "support/test.h"

// A pass whose body is `text`, in either form.
static bool use_text(Gpu *gpu, const char *text) {
    ProgramParams params = {
        .parts = {.body = "lib/user.glsl", .user_name = "mine.glsl", .user_text = text}};
    if (gpu->passes_by_compute) {
        params.compute = "lib/pass.comp";
    } else {
        params.vertex = "lib/pass.vert";
        params.fragment = "lib/pass.frag";
    }
    return gpu_use(gpu, &params);
}

TEST(a_pass_covers_its_target_as_compute_and_as_fragments) {
    Gpu *gpu = *state;
    enum { WIDTH = 37, HEIGHT = 11 };
    for (int by_compute = 0; by_compute < 2; by_compute++) {
        gpu->passes_by_compute = by_compute;
        Texture target = texture_create(gpu, GL_RG32F, (Size){WIDTH, HEIGHT});
        assert_true(use_text(gpu, "vec4 pixel(ivec2 at) { return vec4(at + 1, 0, 0); }"));
        gpu_run_pass(gpu, &target);
        float texels[HEIGHT][WIDTH][2];
        texture_read(gpu, &target, GL_FLOAT, texels);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                assert_near(texels[y][x][0], x + 1, 0);
                assert_near(texels[y][x][1], y + 1, 0);
            }
        }
        texture_destroy(gpu, &target);
    }
}

TEST(a_compile_error_names_its_file_and_line) {
    Gpu *gpu = *state;
    assert_false(use_text(gpu, "vec4 pixel(ivec2 at) {\n\n    return missing;\n}"));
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
