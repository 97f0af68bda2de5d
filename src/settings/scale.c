#include "settings/scale.h"

#include <glib.h>
#include <math.h>

Scale scale_of_setting(const Setting *setting) {
    return (Scale){setting->min, setting->max, setting->flags & SETTING_LOGARITHMIC,
                   setting->type == SETTING_INTEGER};
}

// No ratio leads up from zero: such a scale is cubic.
static bool has_ratios(const Scale *scale) {
    return scale->is_logarithmic && scale->min > 0;
}

double scale_position(const Scale *scale, double value) {
    value = CLAMP(value, scale->min, scale->max);
    if (has_ratios(scale)) return log(value / scale->min) / log(scale->max / scale->min);
    double share = (value - scale->min) / (scale->max - scale->min);
    return scale->is_logarithmic ? cbrt(share) : share;
}

double scale_exact_value(const Scale *scale, double position) {
    if (position <= 0) return scale->min;
    if (position >= 1) return scale->max;
    double range = scale->max - scale->min;
    return has_ratios(scale) ? scale->min * pow(scale->max / scale->min, position)
                             : scale->min + range * pow(position, scale->is_logarithmic ? 3 : 1);
}

double scale_value(const Scale *scale, double position) {
    double value = scale_exact_value(scale, position), range = scale->max - scale->min;
    if (position <= 0 || position >= 1) return value;
    double step = scale->is_logarithmic ? pow(10, floor(log10(fmax(fabs(value), 1e-9))) - 1)
                                        : pow(10, floor(log10(range / 50)));
    if (scale->is_whole) step = fmax(step, 1);
    return CLAMP(round(value / step) * step, scale->min, scale->max);
}

char *scale_format(double value) {
    static const char *const suffixes[] = {"", "k", "M", "B", "T"};
    size_t thousands = 0;
    if (value >= 1e4)
        for (; value >= 999.5 && thousands + 1 < G_N_ELEMENTS(suffixes); thousands++) value /= 1000;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, fabs(value) >= 999.5 ? "%.0f" : "%.3g", value);
    return g_strconcat(digits, suffixes[thousands], NULL);
}
