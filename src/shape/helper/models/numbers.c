#include "shape/helper/models/numbers.h"

#include <math.h>

Lines lines_of(Bytes text) {
    enum { SEARCHED = 1 << 12 };
    Bytes head = bytes_part(text, 0, SEARCHED);
    const uint8_t *cr = head.size > 1 ? memchr(head.data, '\r', head.size - 1) : NULL;
    bool is_cr = cr && cr[1] != '\n' && !memchr(head.data, '\n', (size_t)(cr - head.data)) &&
                 !bytes_match(head, (size_t)(cr - head.data), "\r\r\n");
    return (Lines){.rest = text, .line_end = is_cr ? '\r' : '\n'};
}

static Bytes trimmed(Bytes text) {
    skip_blanks(&text);
    while (text.size > 0 && is_blank(text.data[text.size - 1])) text.size--;
    return text;
}

bool lines_next(Lines *lines, Bytes *line) {
    Bytes rest = lines->rest;
    if (rest.size == 0) return false;
    const uint8_t *end = memchr(rest.data, lines->line_end, rest.size);
    size_t length = end ? (size_t)(end - rest.data) : rest.size;
    *line = trimmed((Bytes){rest.data, length});
    skip_bytes(&lines->rest, length + (end != NULL));
    lines->number++;
    return true;
}

Bytes take_word(Bytes *text) {
    skip_blanks(text);
    Bytes word = {text->data, 0};
    while (word.size < text->size && !is_blank(word.data[word.size])) word.size++;
    if (word.size > 0) skip_bytes(text, word.size);
    return word;
}

bool take_keyword(Bytes *text, const char *keyword) {
    skip_blanks(text);
    size_t length = 0;
    for (; keyword[length]; length++) {
        if (length == text->size) return false;
        uint8_t letter = text->data[length];
        if ((letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter) != keyword[length])
            return false;
    }
    if (length < text->size && !is_blank(text->data[length])) return false;
    skip_bytes(text, length);
    return true;
}

// Adds digits to `value`, and returns how many. Those that it has no room for are `dropped`.
static inline size_t take_digits(Bytes *text, uint64_t *value, size_t *dropped) {
    size_t count = 0;
    uint64_t sum = *value;
    for (; count < text->size && text->data[count] - (unsigned)'0' < 10; count++) {
        if (sum < UINT64_MAX / 20)
            sum = sum * 10 + (text->data[count] - (unsigned)'0');
        else
            ++*dropped;
    }
    *value = sum;
    skip_bytes(text, count);
    return count;
}

static inline double take_sign(Bytes *text) {
    if (take_letter(text, '-')) return -1;
    take_letter(text, '+');
    return 1;
}

static double take_exponent(Bytes *text) {
    Bytes rest = *text;
    if (!take_letter(&rest, 'e') && !take_letter(&rest, 'E')) return 0;
    double sign = take_sign(&rest);
    uint64_t power = 0;
    size_t dropped = 0;
    if (take_digits(&rest, &power, &dropped) > 0) *text = rest;
    return sign * (double)power;
}

static double times_ten_to(double value, double power) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    return power <= 0 && power >= -18 ? value / powers[(int)-power] : value * pow(10, power);
}

// "nan", "inf", and what Windows prints for them, such as "1.#QNAN" and "-nan(ind)".
static bool take_not_finite(Bytes *text) {
    Bytes head = bytes_part(*text, 0, 3);
    if (!bytes_match(head, 0, "#") && !bytes_contain(head, "nan") && !bytes_contain(head, "inf"))
        return false;
    while (text->size > 0 && !is_blank(*text->data) && !strchr(",;", *text->data))
        skip_bytes(text, 1);
    return true;
}

bool take_number(Bytes *text, bool is_comma_decimal, double *number) {
    skip_blanks(text);
    if (text->size == 0) return false;
    Bytes rest = *text;
    double sign = take_sign(&rest);
    uint64_t digits = 0;
    size_t dropped_whole = 0, dropped_fraction = 0, fraction = 0;
    size_t whole = take_digits(&rest, &digits, &dropped_whole);
    bool has_point = take_letter(&rest, '.') || (is_comma_decimal && take_letter(&rest, ','));
    if (has_point) fraction = take_digits(&rest, &digits, &dropped_fraction);
    bool is_comment = !has_point && bytes_match(rest, 0, "#");
    if (fraction == 0 && (whole == 0 || has_point) && !is_comment && take_not_finite(&rest)) {
        *number = NAN;
    } else if (whole + fraction == 0) {
        return false;
    } else {
        double power = (double)dropped_whole - (double)(fraction - dropped_fraction);
        *number = sign * times_ten_to((double)digits, power + take_exponent(&rest));
    }
    *text = rest;
    return true;
}

char *name_in(Bytes text) {
    text = trimmed(text);
    if (text.size >= 2 && (text.data[0] == '"' || text.data[0] == '\'') &&
        text.data[text.size - 1] == text.data[0])
        text = trimmed((Bytes){text.data + 1, text.size - 2});
    return text.size > 0 ? g_strndup((const char *)text.data, text.size) : g_strdup("");
}
