// Numbers as model files store them: in binary, and as words on lines.
#pragma once

#include "shape/helper/file.h"

typedef struct {
    uint8_t bytes; // 1, 2, 4 or 8; 0 for no type
    bool is_signed, is_real, is_big_endian;
} NumberType;

#define FLOAT32 ((NumberType){4, true, true, false})
#define FLOAT64 ((NumberType){8, true, true, false})

// All of its bytes must be there.
static inline double number_at(const uint8_t *at, NumberType type) {
    if (type.bytes == 1) return type.is_signed ? (double)(int8_t)*at : *at;
    if (type.bytes == 2) {
        uint16_t bits = 0;
        memcpy(&bits, at, sizeof bits);
        if (type.is_big_endian) bits = GUINT16_SWAP_LE_BE(bits);
        return type.is_signed ? (double)(int16_t)bits : bits;
    }
    if (type.bytes == 4) {
        union {
            uint32_t bits;
            float real;
        } single;
        memcpy(&single, at, sizeof single);
        if (type.is_big_endian) single.bits = GUINT32_SWAP_LE_BE(single.bits);
        if (type.is_real) return single.real;
        return type.is_signed ? (double)(int32_t)single.bits : single.bits;
    }
    union {
        uint64_t bits;
        double real;
    } wide;
    memcpy(&wide, at, sizeof wide);
    if (type.is_big_endian) wide.bits = GUINT64_SWAP_LE_BE(wide.bits);
    if (type.is_real) return wide.real;
    return type.is_signed ? (double)(int64_t)wide.bits : (double)wide.bits;
}

// A text that is read line by line. Lines may end in LF, CRLF or CR.
typedef struct {
    Bytes rest;
    size_t number; // of the line that was taken last, from 1
    char line_end;
} Lines;

Lines lines_of(Bytes text);

// The line comes without blanks at either end. False once there is none left.
bool lines_next(Lines *lines, Bytes *line);

// These skip blanks, line ends too, and take what follows off the front of `text`.

// Empty at the end of the text.
Bytes take_word(Bytes *text);

// Takes the next word only if it is this one, which is in lower case. The text may be in any.
bool take_keyword(Bytes *text, const char *keyword);

// Any form that people write: "-.5", "1,5", "1e-3", "nan". With `is_comma_decimal` false, it stops
// at a comma. If there is no number, nothing but the blanks is taken.
bool take_number(Bytes *text, bool is_comma_decimal, double *number);

// The whole text, without blanks or quotes around it. Free with g_free.
char *name_in(Bytes text);

static inline bool is_blank(uint8_t letter) {
    return letter <= ' ';
}

static inline void skip_bytes(Bytes *text, size_t count) {
    *text = (Bytes){text->data + count, text->size - count};
}

static inline void skip_blanks(Bytes *text) {
    while (text->size > 0 && is_blank(*text->data)) skip_bytes(text, 1);
}

// Takes the very next byte if it is this one.
static inline bool take_letter(Bytes *text, char letter) {
    bool is_next = text->size > 0 && *text->data == (uint8_t)letter;
    if (is_next) skip_bytes(text, 1);
    return is_next;
}
