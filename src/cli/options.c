#include "cli/options.h"

#include "audio/decoder.h"
#include "audio/inputs.h"
#include "base/suggest.h"
#include "export/format.h"
#include "remote/osc.h"
#include "settings/number.h"

#define FLAG(word, placeholder, kind, field, text, ...)                                            \
    {                                                                                              \
        .name = (word), .value = (placeholder), .type = (kind),                                    \
        .offset = offsetof(Options, field), .help = (text), __VA_ARGS__                            \
    }

const Flag flag_table[] = {
    FLAG("text", "TEXT", FLAG_TEXT, shapes, "Adds a text shape; may be repeated",
         .heading = "What to show"),
    FLAG("preset", "NAME|FILE", FLAG_PATH, preset, "Starts from a preset; flags override it"),
    FLAG("save-preset", "FILE", FLAG_PATH, save_preset,
         "Writes the resulting settings, and opens no window; a bare name joins your own presets"),
    FLAG("record", "FILE", FLAG_PATH, record, "Writes everything that you do as a take"),
    FLAG("replay", "FILE", FLAG_PATH, replay, "Plays a take; flags override its settings"),
    FLAG(
        "audio", "SOURCE", FLAG_PATH, audio,
        "Dances to a sound or video file, to 'system' (what the computer is playing), to 'mic', or to '-' (a stream on standard input)"),
    FLAG("camera", "SOURCE", FLAG_PATH, camera,
         "Movement stirs the particles: 'camera', a number, /dev/videoN, or a video file"),
    FLAG("hands", "SOURCE", FLAG_PATH, hands,
         "Steer with your hands: 'camera', a number, /dev/videoN, or a video file"),

    FLAG("projector", "N", FLAG_DISPLAY, projector,
         "The bare picture fills display N, from 0; the window keeps the panel and a preview",
         .heading = "Performing and exhibiting"),
    FLAG("midi", "NAME|all", FLAG_WORD, midi,
         "Listens to the MIDI inputs that have NAME in theirs"),
    FLAG("osc", "[ADDRESS:]PORT", FLAG_WORD, osc,
         "Listens for OSC over UDP, on 127.0.0.1 unless an address is given"),
    FLAG("kiosk", NULL, FLAG_SWITCH, kiosk,
         "Fills the display with the picture alone, and ignores every key but Ctrl+Shift+K"),

    FLAG("size", "WxH", FLAG_SIZE, size,
         "Of the window, or of the output (default 1920x1080); also 720p, 1080p, 4k or 8k",
         .heading = "Size and time"),
    FLAG("fullscreen", NULL, FLAG_SWITCH, fullscreen, "Fills the display"),
    FLAG("display", "N", FLAG_DISPLAY, display, "The display for the window, from 0"),
    FLAG("screensaver", NULL, FLAG_SWITCH, screensaver,
         "Shows your saved looks in turn, with no panel and little power"),
    FLAG("root", NULL, FLAG_SWITCH, screensaver, "The same, as xscreensaver asks for it"),
    FLAG("window-id", "N", FLAG_WORD, window_id,
         "The window that --screensaver draws in; else XSCREENSAVER_WINDOW, or one of its own"),
    FLAG(
        "duration", "SECONDS", FLAG_DURATION, duration,
        "Simulated time to run for. An output's default is the length of its song or take, else 0 for a still and 10 for video"),
    FLAG("fps", "N", FLAG_RATE, fps,
         "An output's steps and frames a second (default 60; 50 for a GIF); in a window, a cap"),

    FLAG(
        "output", "FILE", FLAG_PATH, output,
        "Renders with no window. .png: the last frame; .ply: the last particles; .mp4, .webm, .mov, .gif or name%04d.png: every frame; .csv: the signals of --audio; -: video on standard output",
        .heading = "Output"),
    FLAG("loop", NULL, FLAG_SWITCH, loop,
         "Makes a video a seamless loop of --duration; in a window, repeats the take of --replay"),
    FLAG("transparent", NULL, FLAG_SWITCH, transparent,
         "An alpha channel in place of the background, for .png, .webm and .mov"),
    FLAG("16-bit", NULL, FLAG_SWITCH, is_deep, "16 bits a channel in place of 8, for .png"),
    FLAG("progress", NULL, FLAG_SWITCH, progress,
         "Prints 'progress PART SECONDS-LEFT' lines on standard output, for another program"),
    FLAG("benchmark", NULL, FLAG_SWITCH, benchmark,
         "Times real frames with no window for --duration (default 3), and prints JSON"),

    FLAG("help", NULL, FLAG_SWITCH, help, "Prints the options", .heading = "About"),
    FLAG("diagnose", NULL, FLAG_SWITCH, diagnose,
         "Prints what a bug report needs: the system, the graphics driver and a trial frame"),
    FLAG("version", NULL, FLAG_SWITCH, version, "Prints the version"),
    FLAG("list-settings", NULL, FLAG_SWITCH, list_settings, "Prints every setting as JSON"),
    FLAG("man-page", NULL, FLAG_SWITCH, man_page, "Prints the manual page"),
    FLAG("completion", "bash|zsh|fish", FLAG_WORD, completion,
         "Prints a shell's completion script"),
    {0},
};

static const struct {
    char letter;
    const char *name;
} short_forms[] = {{'n', "particles"}, {'o', "output"}, {'h', "help"}, {'V', "version"}};

char options_letter(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(short_forms); i++)
        if (g_str_equal(name, short_forms[i].name)) return short_forms[i].letter;
    return '\0';
}

static bool parse_size(const char *text, Size *size, GError **error) {
    static const struct {
        const char *name;
        Size size;
    } named[] = {{"720p", {1280, 720}},   {"1080p", {1920, 1080}}, {"1440p", {2560, 1440}},
                 {"2160p", {3840, 2160}}, {"4k", {3840, 2160}},    {"8k", {7680, 4320}}};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        if (g_ascii_strcasecmp(text, named[i].name) != 0) continue;
        *size = named[i].size;
        return true;
    }
    if (!g_regex_match_simple("^ *[0-9]+ *([xX]|\u00d7) *[0-9]+ *$", text, G_REGEX_RAW, 0))
        return error_usage(error, "'%s' is not a size such as 1920x1080", text);
    char *rest = NULL;
    guint64 width = g_ascii_strtoull(text, &rest, 10);
    guint64 height = g_ascii_strtoull(strpbrk(rest, "0123456789"), NULL, 10);
    if (MIN(width, height) < 1 || MAX(width, height) > LARGEST_SIDE)
        return error_usage(error, "'%s' is out of range; use 1 to %d pixels a side", text,
                           LARGEST_SIDE);
    *size = (Size){(int)width, (int)height};
    return true;
}

static bool check_range(const char *text, double value, int least, int most, GError **error) {
    return (value >= least && value <= most) ||
           error_usage(error, "'%s' is out of range; use %d to %d", text, least, most);
}

static bool parse_duration(const char *text, double *seconds, GError **error) {
    g_autofree char *number = g_strdup(text);
    size_t length = strlen(number);
    if (length > 1 && number[length - 1] == 's' && g_ascii_isdigit(number[length - 2]))
        number[length - 1] = '\0';
    return number_parse(number, seconds, error) && check_range(text, *seconds, 0, 1000000, error);
}

static bool parse_display(const char *text, int *display, GError **error) {
    double number = 0;
    if (!number_parse_whole(text, &number, error) || !check_range(text, number, 0, 255, error))
        return false;
    *display = (int)number;
    return true;
}

// Any switch of the table knows the words for on and off.
static bool parse_switch(const char *text, bool *is_on, GError **error) {
    Settings settings;
    if (!settings_parse(&settings, SETTING_reduce_motion, text, error)) return false;
    *is_on = settings.reduce_motion;
    return true;
}

static void add_shape(Options *options, EventKind kind, const char *text) {
    options->shapes[options->shape_count++] = (Event){.kind = kind, .text = text};
}

static bool set_flag(Options *options, const Flag *flag, const char *text, GError **error) {
    void *field = (char *)options + flag->offset;
    if (!*text) return error_usage(error, "the value is empty");
    switch (flag->type) {
    case FLAG_SWITCH: return parse_switch(text, field, error);
    case FLAG_SIZE: return parse_size(text, field, error);
    case FLAG_DURATION: return parse_duration(text, field, error);
    case FLAG_DISPLAY: return parse_display(text, field, error);
    case FLAG_RATE:
        return number_parse(text, field, error) && check_range(text, options->fps, 1, 1000, error);
    case FLAG_TEXT:
        if (!g_utf8_validate(text, -1, NULL)) return error_usage(error, "the text is not UTF-8");
        add_shape(options, EVENT_TEXT, text);
        return true;
    case FLAG_WORD:
    case FLAG_PATH: *(const char **)field = text;
    }
    return true;
}

// A flag, or else a setting.
typedef struct {
    const char *name;
    const Flag *flag;
    SettingId setting;
} Option;

static bool find_option(const char *name, Option *option) {
    for (const Flag *flag = flag_table; flag->name; flag++) {
        *option = (Option){.name = flag->name, .flag = flag};
        if (g_ascii_strcasecmp(name, flag->name) == 0) return true;
    }
    *option = (Option){0};
    if (!setting_find(name, &option->setting, NULL)) return false;
    option->name = setting_table[option->setting].name;
    return true;
}

static bool refuse_unknown(const char *argument, const char *name, GError **error) {
    Suggestion suggestion = {.typed = name};
    for (const Flag *flag = flag_table; flag->name; flag++)
        suggestion_offer(&suggestion, flag->name);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        suggestion_offer(&suggestion, setting_table[id].name);
    int length = (int)strcspn(argument, "=");
    if (suggestion.nearest)
        return error_usage(error, "unknown option '%.*s'; did you mean '--%s'?", length, argument,
                           suggestion.nearest);
    return error_usage(error, "unknown option '%.*s'; --help lists them", length, argument);
}

// Reads "--name", "--name=value", "-n" or "-nvalue". `value` is NULL when none is attached.
static bool identify(const char *argument, Option *option, const char **value, GError **error) {
    bool is_long = argument[1] == '-';
    const char *start = argument + 1 + is_long, *equals = strchr(start, '=');
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    *value = equals ? equals + 1 : NULL;
    is_long |=
        g_str_equal(name, "root") || g_str_equal(name, "window-id"); // as xscreensaver writes
    if (find_option(name, option)) return is_long || refuse_unknown(argument, name, error);
    for (size_t i = 0; !is_long && i < G_N_ELEMENTS(short_forms); i++) {
        if (*start != short_forms[i].letter) continue;
        *value = start[1] ? start + 1 + (start[1] == '=') : NULL;
        return find_option(short_forms[i].name, option);
    }
    return refuse_unknown(argument, name, error);
}

// Takes the next argument as the option's value, where it is one.
static const char *take_value(const Option *option, char *const **rest) {
    const char *next = **rest;
    bool is_switch = option->flag ? option->flag->type == FLAG_SWITCH
                                  : setting_table[option->setting].type == SETTING_SWITCH;
    bool is_on = false;
    if (is_switch && !(next && parse_switch(next, &is_on, NULL))) return "on";
    // Words to show may be anything; elsewhere a second option means that the value was forgotten.
    Option other;
    bool is_text = option->flag && option->flag->type == FLAG_TEXT;
    if (!next || (!is_text && g_str_has_prefix(next, "--") && find_option(next + 2, &other)))
        return NULL;
    return *(*rest)++;
}

static bool set_setting(Options *options, SettingId id, const char *text, GError **error) {
    Settings *values = &options->flags.values;
    if (id != SETTING_drive) return settings_parse(values, id, text, error);
    Drives more;
    if (!drives_parse(text, &more, error)) return false;
    options->replaces_drives |= !more.count;
    if (!more.count) values->drive = more;
    return drives_put_all(&values->drive, &more, error);
}

static bool parse_option(Options *options, const char *argument, char *const **rest,
                         GError **error) {
    Option option;
    const char *value = NULL;
    if (!identify(argument, &option, &value, error)) return false;
    if (!value) value = take_value(&option, rest);
    if (!value) {
        SettingType type = option.flag ? SETTING_TEXT : setting_table[option.setting].type;
        bool takes_hash = type == SETTING_COLOUR || type == SETTING_PALETTE;
        return error_usage(
            error, "--%s needs a value; %s", option.name,
            takes_hash ? "put quotes around a colour, since a shell ignores what follows '#'"
                       : "--help describes it");
    }
    if (!option.flag) options->flags.has[option.setting] = true;
    if (option.flag ? set_flag(options, option.flag, value, error)
                    : set_setting(options, option.setting, value, error))
        return true;
    g_prefix_error(error, "--%s: ", option.name);
    return false;
}

static bool check_output(const Options *options, GError **error) {
    OutputFormat format = 0;
    if (!format_of_path(options->output, &format, error)) {
        g_prefix_error(error, "--output: ");
        return false;
    }
    if (options->benchmark)
        return error_usage(error, "--benchmark writes no output; leave out one of the two");
    if (format == FORMAT_STREAM && options->progress)
        return error_usage(error, "--progress and --output - both need standard output");
    if (format == FORMAT_SIGNALS && !options->audio)
        return error_usage(error, "%s would hold the signals of a sound; add --audio FILE",
                           options->output);
    if (options->transparent && !format_has_alpha(format))
        return error_usage(error, "--transparent: %s cannot hold alpha; use .png, .webm or .mov",
                           options->output);
    if (options->is_deep && format != FORMAT_STILL && format != FORMAT_FRAMES)
        return error_usage(error, "--16-bit: %s cannot hold that; use .png", options->output);
    if (options->loop && !format_has_every_frame(format))
        return error_usage(error, "--loop: %s holds one moment; use a video, or name%%04d.png",
                           options->output);
    if (options->loop && options->duration == 0)
        return error_usage(error, "--loop needs a --duration above 0");
    if (format == FORMAT_GIF && options->fps > GIF_MOST_FPS)
        return error_usage(error, "--fps: browsers play a GIF slowly above %d; use that or less",
                           GIF_MOST_FPS);
    return true;
}

static bool check_performing(const Options *options, GError **error) {
    const char *live = options->osc              ? "osc"
                       : options->midi           ? "midi"
                       : options->kiosk          ? "kiosk"
                       : options->projector >= 0 ? "projector"
                                                 : NULL;
    if (live && (options->output || options->benchmark))
        return error_usage(error, "--%s needs a window; use --record there, and export the take",
                           live);
    return !options->osc || osc_check_address(options->osc, error);
}

static bool check_combination(const Options *options, GError **error) {
    if (options->help || options->version || options->diagnose) return true;
    const InputType *input = options->audio ? input_type_find(options->audio) : NULL;
    if (input && input != &INPUT_STREAM && (options->output || options->benchmark))
        return error_usage(
            error,
            "--audio %s is live, and needs a window; use --record there, and export the take",
            input->name);
    if (options->window_id && !options->screensaver)
        return error_usage(error, "--window-id applies to a screensaver; add --screensaver");
    if (options->hands && options->camera && !g_str_equal(options->hands, options->camera))
        return error_usage(error, "--hands and --camera share one source; give both the same");
    if (options->screensaver &&
        (options->output || options->benchmark || options->record || options->hands ||
         options->camera || options->audio || options->osc))
        return error_usage(error, "--screensaver writes no file and opens no camera or microphone; "
                                  "leave out the option that does");
    if (!check_performing(options, error)) return false;
    if (options->output) return check_output(options, error);
    if (options->loop && !options->replay && !options->benchmark)
        return error_usage(
            error, "--loop repeats a take or makes a video; add --replay FILE or --output FILE");
    if ((options->transparent || options->is_deep) && !options->benchmark)
        return error_usage(error, "--%s applies to a file; add --output FILE",
                           options->is_deep ? "16-bit" : "transparent");
    return true;
}

// Where a file of which there can be only one goes, or NULL for a shape.
static const char **place_of_file(Options *options, const char *path, const char **what) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".take")) return *what = "take", &options->replay;
    if (g_str_has_suffix(lower, ".ini")) return *what = "preset", &options->preset;
    return *what = "sound", decoder_is_sound_name(path) ? &options->audio : NULL;
}

static bool add_file(Options *options, const char *path, GError **error) {
    const char *what = NULL, **place = place_of_file(options, path, &what);
    if (!place)
        add_shape(options, EVENT_FILE, path);
    else if (*place)
        return error_usage(error, "%s: there is a %s already, %s; give only one", path, what,
                           *place);
    else
        *place = path;
    return true;
}

bool options_parse(Options *options, char *const *arguments, GError **error) {
    *options = (Options){
        .shapes = g_new(Event, g_strv_length((char **)arguments)),
        .duration = -1,
        .projector = -1,
    };
    bool has_only_files = false;
    while (*arguments) {
        const char *argument = *arguments++;
        if (has_only_files || argument[0] != '-' || !argument[1]) {
            if (!add_file(options, argument, error)) return false;
        } else if (g_str_equal(argument, "--")) {
            has_only_files = true;
        } else if (!parse_option(options, argument, &arguments, error)) {
            return false;
        }
    }
    return check_combination(options, error);
}

void options_clear(Options *options) {
    g_clear_pointer(&options->shapes, g_free);
}
