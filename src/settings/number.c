#include "settings/number.h"

#include <math.h>

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

bool number_parse(const char *text, double *value, GError **error) {
    if (strchr(text, ',') && matches("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$", text))
        return error_usage(
            error,
            "the comma in '%s' may mark thousands or decimals; use a decimal point or no comma",
            text);
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    double parsed = g_ascii_strtod(plain, &end);
    if (end == plain || *end || !isfinite(parsed) || strpbrk(plain, "xX"))
        return error_usage(error, "'%s' is not a number", text);
    *value = parsed;
    return true;
}

static double suffix_factor(char suffix) {
    switch (g_ascii_tolower(suffix)) {
    case 'k': return 1e3;
    case 'm': return 1e6;
    case 'b':
    case 'g': return 1e9;
    default: return 1;
    }
}

bool number_parse_whole(const char *text, double *value, GError **error) {
    g_autoptr(GString) digits = g_string_new(text);
    double factor = digits->len ? suffix_factor(digits->str[digits->len - 1]) : 1;
    if (factor > 1) g_string_truncate(digits, digits->len - 1);
    g_strchomp(digits->str);

    bool one_dot_group = factor == 1 && matches("^[1-9][0-9]{0,2}\\.[0-9]{3}$", digits->str);
    if (one_dot_group)
        return error_usage(
            error, "the point in '%s' may mark thousands or decimals; write the number without it",
            text);
    if (factor == 1 && matches("^[1-9][0-9]{0,2}([,._' ])[0-9]{3}(\\1[0-9]{3})*$", digits->str)) {
        char separator[] = {digits->str[strspn(digits->str, "0123456789")], '\0'};
        g_string_replace(digits, separator, "", 0);
    }
    double parsed = 0;
    if (!number_parse(digits->str, &parsed, NULL) || !isfinite(parsed * factor) ||
        fabs(parsed * factor - round(parsed * factor)) > 1e-4)
        return error_usage(error, "'%s' is not a whole number such as 2500000, 2.5M or 500k", text);
    *value = round(parsed * factor);
    return true;
}

char *number_format(double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", value));
}

char *number_format_float(float value) {
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], value);
        if ((float)g_ascii_strtod(text, NULL) == value) break;
    }
    return g_strdup(text);
}
