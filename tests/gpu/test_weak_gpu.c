// The real renderer on a GPU that is made to seem slow, short of memory, or reset.
#include "support/rig.h"

static struct {
    PFNGLGETINTEGERVPROC get_integers;
    PFNGLGETERRORPROC get_error;
    PFNGLGETGRAPHICSRESETSTATUSARBPROC get_reset;
} real;

static int clock_readings;

// Whatever is measured seems to have taken 30 ms.
static gint64 slow_clock(void) {
    return 30000 * (gint64)++clock_readings;
}

static Image play(Gpu *gpu, const char *settings) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .size = {160, 90}}, settings);
    rig_run(&rig, .1, 30);
    return rig_draw(&rig, 1. / 30);
}

TEST(cutting_work_changes_no_picture) {
    static const char *const looks[] = {
        "particles=20011 renderer=splat shadow=1",
        "particles=20011 renderer=sprites backend=feedback",
        "particles=20011 renderer=splat scene=shapes",
        "particles=5003 solid=cube",
    };
    Gpu *gpu = *state;
    Submissions usual = gpu->submissions;
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_auto(Image) whole = play(gpu, looks[i]);
        // Each slice is then about half as long as the one before, down to single items.
        gpu->submissions = (Submissions){.longest = .02, .clock = slow_clock};
        clock_readings = 0;
        g_auto(Image) cut = play(gpu, looks[i]);
        gpu->submissions = usual;
        assert_between(clock_readings, 100, INFINITY);
        assert_between(image_mean(&whole), .1, 250);
        assert_int_equal(image_largest_difference(&whole, &cut), 0);
    }
}

// What Mesa says of an AMD laptop whose carve-out the desktop has filled, in kibibytes.
static void GLAD_API_PTR get_amd_integers(GLenum name, GLint *values) {
    if (name == GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)
        *values = 19 << 10;
    else if (name == GL_VBO_FREE_MEMORY_ATI)
        memcpy(values, (GLint[]){19 << 10, 19 << 10, 1 << 20, 1 << 20}, 4 * sizeof *values);
    else
        real.get_integers(name, values);
}

TEST(a_small_carve_out_does_not_refuse_the_default_million) {
    Gpu gpu = *(Gpu *)*state;
    gpu.tuning = &hardware_tuning;
    int had_nvx = GLAD_GL_NVX_gpu_memory_info, had_ati = GLAD_GL_ATI_meminfo;
    glad_glGetIntegerv = get_amd_integers;
    GLAD_GL_NVX_gpu_memory_info = true;
    GLAD_GL_ATI_meminfo = false;
    bool fits_by_one_figure = particles_fit(&gpu, 1000000, 0, NULL);
    GLAD_GL_ATI_meminfo = true;
    size_t by_both = gpu_free_bytes(&gpu);
    glad_glGetIntegerv = real.get_integers;
    GLAD_GL_NVX_gpu_memory_info = had_nvx;
    GLAD_GL_ATI_meminfo = had_ati;
    assert_true(fits_by_one_figure);
    assert_int_equal(by_both, (size_t)(19 + 1024) << 20);
}

static GLenum GLAD_API_PTR refuse_once(void) {
    glad_glGetError = real.get_error;
    return GL_OUT_OF_MEMORY;
}

TEST(a_refused_texture_is_told_and_asked_for_again) {
    Gpu *gpu = *state;
    Texture texture = {0};
    glad_glGetError = refuse_once;
    assert_true(texture_ensure(gpu, &texture, GL_RGBA8, (Size){8, 8}));
    g_autoptr(GError) error = NULL;
    assert_false(gpu_check(gpu, &error));
    assert_contains(error->message, "ran out of memory");
    assert_true(texture_ensure(gpu, &texture, GL_RGBA8, (Size){8, 8}));
    assert_false(texture_ensure(gpu, &texture, GL_RGBA8, (Size){8, 8}));
    texture_destroy(gpu, &texture);
}

static GLenum GLAD_API_PTR report_reset_once(void) {
    glad_glGetGraphicsResetStatusARB = real.get_reset;
    return GL_INNOCENT_CONTEXT_RESET_ARB;
}

TEST(a_reset_is_named_and_not_forgotten) {
    Gpu *gpu = *state;
    glad_glGetGraphicsResetStatusARB = report_reset_once;
    for (int i = 0; i < 2; i++) {
        g_autoptr(GError) error = NULL;
        assert_false(gpu_check(gpu, &error));
        assert_contains(error->message, "the graphics driver reset");
    }
    gpu->is_lost = false;
}

static int set_up(void **state) {
    int status = gpu_setup(state);
    real.get_integers = glad_glGetIntegerv;
    real.get_error = glad_glGetError;
    real.get_reset = glad_glGetGraphicsResetStatusARB;
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_work_changes_no_picture),
        cmocka_unit_test(a_small_carve_out_does_not_refuse_the_default_million),
        cmocka_unit_test(a_refused_texture_is_told_and_asked_for_again),
        cmocka_unit_test(a_reset_is_named_and_not_forgotten),
    };
    return cmocka_run_group_tests(tests, set_up, gpu_teardown);
}
