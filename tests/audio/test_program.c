// Sound through the program: tables of signals, music videos, and what it refuses.
#include "audio/synth.h"
#include "output/program.h"

#define TINY "-n 2000 --size 48x32 "

static void put_band(const char *path, double seconds) {
    g_autoptr(GArray) sound = synth_silence(seconds);
    synth_band(sound, .5, seconds, 120, true);
    synth_write(sound, path);
}

// The first time from `start` on at which the file's sound is loud.
static double first_sound(const char *path, double start, double *length) {
    g_autoptr(GBytes) bytes =
        output_of("ffmpeg -v error -i %s -map 0:a -ac 1 -ar 8000 -f f32le -", path);
    size_t size = 0, i = (size_t)(start * 8000);
    const float *samples = g_bytes_get_data(bytes, &size);
    while (i < size / sizeof(float) && fabsf(samples[i]) < .1F) i++;
    *length = (double)size / sizeof(float) / 8000;
    return (double)i / 8000;
}

static void check_table(const char *path) {
    g_autofree char *text = get_file(path);
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    assert_string_equal(rows[0], "time,level,bass,mid,treble,hit,kick,drop,beat,bar,pulse,wave");
    assert_int_equal(g_strv_length(rows), 1 + 100);
    assert_true(g_str_has_prefix(rows[1 + 24], "0.480000,0.000,"));
    g_auto(GStrv) cells = g_strsplit(rows[1 + 26], ",", -1);
    assert_between(g_ascii_strtod(cells[1 + SIGNAL_HIT], NULL), .7, 1);
}

TEST(a_table_has_a_row_for_each_frame_from_a_file_or_a_stream) {
    put_band("-a song;.WAV", 2);
    program_run("--fps 50 -o file.csv -- '-a song;.WAV'");
    check_table("file.csv");
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(0);
    g_subprocess_launcher_set_stdin_file_path(launcher, "-a song;.WAV");
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, NULL, BINARY_DIR "/curlfield", "--audio", "-",
                                    "--fps", "50", "-o", "stream.csv", NULL);
    assert_true(g_subprocess_wait_check(process, NULL, NULL));
    check_table("stream.csv");
}

TEST(a_music_video_is_as_long_as_its_song_and_in_step_to_the_end) {
    enum { FPS = 25, FRAME_BYTES = 48 * 32 };
    g_autoptr(GArray) sound = synth_silence(4);
    synth_tone(sound, 3.6, 3.8, .5F, 70);
    synth_write(sound, "song.wav");
    g_bytes_unref(output_of("ffmpeg -v error -i song.wav -ar 44100 song.mp3"));
    static const char *const outputs[] = {"a.mp4", "a.webm", "a.mov"};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *arguments =
            g_strconcat(TINY "song.mp3 --fps 25 --intensity 0.1 --drive 'intensity level 1' -o ",
                        outputs[i], NULL);
        program_run(arguments);
        double length = 0;
        assert_near(first_sound(outputs[i], 0, &length), 3.6, .01);
        assert_near(length, 4, .05);

        g_autoptr(GBytes) video =
            output_of("ffmpeg -v error -i %s -pix_fmt gray -f rawvideo -", outputs[i]);
        assert_int_equal(g_bytes_get_size(video), 4 * FPS * FRAME_BYTES);
        const uint8_t *pixels = g_bytes_get_data(video, NULL);
        int sums[4 * FPS] = {0}, frame = 1;
        for (int at = 0; at < 4 * FPS * FRAME_BYTES; at++) sums[at / FRAME_BYTES] += pixels[at];
        while (frame < 4 * FPS && sums[frame] < 1.5 * sums[frame - 1]) frame++;
        assert_near((double)frame / FPS, 3.6, 1.01 / FPS);
    }
}

TEST(a_takes_video_has_its_songs_where_they_played) {
    put_band("song.wav", 2);
    put_file("a.take", "0.2 audio song.wav\n1 audio\n1.2 audio song.wav 0.2\n2 wait\n");
    program_run(TINY "--replay a.take --fps 10 -o a.mov");
    double length = 0;
    assert_near(first_sound("a.mov", 0, &length), .7, .005);
    assert_near(first_sound("a.mov", 1.01, &length), 1.5, .005);
    assert_near(length, 2, .001);
}

TEST(bad_sound_is_named_and_capture_is_never_started_by_a_file) {
    put_file("broken.mp3", "This is no song.");
    assert_fails(program_start(TINY "broken.mp3 -o a.mp4"), 1, "broken.mp3 is damaged");
    assert_fails(program_start(TINY "gone.mp3 -o a.mp4"), 1, "gone.mp3");
    assert_fails(program_start("a.mp3 b.mp3"), 2, "give only one");
    assert_fails(program_start("-o a.csv"), 2, "add --audio");
    assert_fails(program_start("--audio mic -o a.mp4"), 2, "needs a window");
    put_file("a.ini", "audio = mic\n");
    assert_fails(program_start(TINY "--preset a.ini -o a.png"), 1, "unknown setting 'audio'");
    static const char *const takes[] = {"0 audio mic\n", "1 audio system\n", "0 audio -\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(takes); i++) {
        put_file("a.take", takes[i]);
        assert_fails(program_start(TINY "--replay a.take -o a.png"), 1, "there is no file");
    }
    assert_folder_holds("a.ini a.take broken.mp3");
}

TEST(a_song_that_is_cut_short_plays_with_a_warning_and_is_never_overwritten) {
    put_band("song.wav", 3);
    g_autoptr(GBytes) whole = output_of("ffmpeg -v error -i song.wav -f flac -");
    assert_true(g_file_set_contents("cut.flac", g_bytes_get_data(whole, NULL),
                                    (gssize)g_bytes_get_size(whole) * 2 / 3, NULL));
    assert_fails(program_start("cut.flac -o a.csv"), 0, "cut.flac is damaged");
    g_bytes_unref(output_of("ffmpeg -v error -i song.wav song.mp4"));
    g_auto(Result) result = program_finish(program_start(TINY "--audio song.mp4 -o song.mp4"));
    assert_int_not_equal(result.status, 0);
    assert_contains(result.errors, "song.mp4");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_table_has_a_row_for_each_frame_from_a_file_or_a_stream),
        IN_SCRATCH(a_music_video_is_as_long_as_its_song_and_in_step_to_the_end),
        IN_SCRATCH(a_takes_video_has_its_songs_where_they_played),
        IN_SCRATCH(bad_sound_is_named_and_capture_is_never_started_by_a_file),
        IN_SCRATCH(a_song_that_is_cut_short_plays_with_a_warning_and_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
