#include "tui/common/input.h"

#include <curses.h>
#include <string.h>
#include <utf8proc.h>

static pt_key translate(int code)
{
    static const struct {
        int code;
        pt_key key;
    } keys[] = {
        {KEY_UP, PT_KEY_UP},
        {KEY_DOWN, PT_KEY_DOWN},
        {KEY_LEFT, PT_KEY_LEFT},
        {KEY_RIGHT, PT_KEY_RIGHT},
        {KEY_SR, PT_KEY_SHIFT_UP},
        {KEY_SF, PT_KEY_SHIFT_DOWN},
        {KEY_SLEFT, PT_KEY_SHIFT_LEFT},
        {KEY_SRIGHT, PT_KEY_SHIFT_RIGHT},
        {KEY_BTAB, PT_KEY_SHIFT_TAB},
        {KEY_HOME, PT_KEY_HOME},
        {KEY_END, PT_KEY_END},
        {KEY_PPAGE, PT_KEY_PAGE_UP},
        {KEY_NPAGE, PT_KEY_PAGE_DOWN},
        {KEY_DC, PT_KEY_DELETE},
        {KEY_ENTER, PT_KEY_ENTER},
        {KEY_BACKSPACE, PT_KEY_BACKSPACE},
        {'\b', PT_KEY_BACKSPACE},
    };
    for (size_t i = 0; i < PT_COUNT(keys); i++)
        if (keys[i].code == code)
            return keys[i].key;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return PT_KEY_F1 + (pt_key)(code - KEY_F(1));
    return code < 0x80 ? (pt_key)code : PT_KEY_NONE;
}

static pt_key read_character(int first)
{
    utf8proc_uint8_t bytes[4] = {(utf8proc_uint8_t)first};
    utf8proc_int32_t code;
    int size = (uint8_t)utf8proc_utf8class[first];
    for (int i = 1; i < size; i++)
        bytes[i] = (utf8proc_uint8_t)getch();
    return utf8proc_iterate(bytes, size, &code) > 0 ? (pt_key)code : PT_KEY_NONE;
}

static enum pt_input_kind take_report(struct pt_pointer *pointer, long code, long x, long y,
                                      bool released)
{
    enum {
        BUTTON = 3,
        SHIFT = 4,
        CONTROL = 16,
        MOTION = 32,
        WHEEL = 64,
        EXTRA = 128
    };
    if (code & EXTRA || x < 1 || y < 1 || x > INT16_MAX || y > INT16_MAX)
        return PT_INPUT_IGNORED;
    if (code & WHEEL && !released)
        pointer->gesture = PT_WHEEL_UP + (unsigned)((code & BUTTON) | (code & SHIFT ? 2 : 0));
    else if (!(code & (WHEEL | BUTTON)))
        pointer->gesture = released ? PT_RELEASE : code & MOTION ? PT_DRAG : PT_PRESS;
    else
        return PT_INPUT_IGNORED;
    pointer->control = code & CONTROL;
    pointer->moved_x = (int)x - 1 - pointer->x;
    pointer->moved_y = (int)y - 1 - pointer->y;
    pointer->x = (int)x - 1;
    pointer->y = (int)y - 1;
    if (pointer->gesture == PT_PRESS) {
        pointer->press_x = pointer->x;
        pointer->press_y = pointer->y;
    }
    return PT_INPUT_POINTER;
}

static enum pt_input_kind decode(struct pt_input *input)
{
    char *text = input->sequence, last = text[input->length - 1];
    if (strncmp(text, "[M", 2) == 0) {
        long code = (uint8_t)text[2] - 32;
        bool released = (code & 0x43) == 3;
        return take_report(&input->pointer, released ? code - 3 : code, (uint8_t)text[3] - 32,
                           (uint8_t)text[4] - 32, released);
    }
    if (strncmp(text, "[<", 2) == 0) {
        long numbers[3] = {0};
        text++;
        for (size_t i = 0; i < PT_COUNT(numbers) && *text; i++)
            numbers[i] = strtol(text + 1, &text, 10);
        return take_report(&input->pointer, numbers[0], numbers[1], numbers[2], last == 'm');
    }
    bool plain = input->length == 2, shifted = input->length == 5 && !strncmp(text, "[1;2", 4);
    if (last >= 'A' && last <= 'D' && (plain || shifted))
        input->key = (plain ? PT_KEY_UP : PT_KEY_SHIFT_UP) + (pt_key)(last - 'A');
    else if (plain && last >= 'a' && last <= 'd') /* rxvt */
        input->key = PT_KEY_SHIFT_UP + (pt_key)(last - 'a');
    else if (plain && last == 'Z')
        input->key = PT_KEY_SHIFT_TAB;
    else if (strcmp(text, "[H") == 0 || strcmp(text, "[1~") == 0)
        input->key = PT_KEY_HOME;
    else if (strcmp(text, "[F") == 0 || strcmp(text, "[4~") == 0)
        input->key = PT_KEY_END;
    else
        return PT_INPUT_ANSWER;
    return PT_INPUT_KEY;
}

static bool is_whole(const struct pt_input *input)
{
    char last = input->sequence[input->length - 1];
    if (strncmp(input->sequence, "[M", 2) == 0)
        return input->length == 5;
    if (input->sequence[0] == '_')
        return last == '\\' || last == '\n';
    return input->length > 1 && (last >= '@' || last < ' ');
}

bool pt_input_read(struct pt_input *input)
{
    int code = getch();
    if (code == ERR)
        return false;
    input->kind = PT_INPUT_IGNORED;
    if (code == KEY_RESIZE) {
        input->kind = PT_INPUT_RESIZE;
    } else if (input->in_sequence) {
        input->sequence[input->length++] = (char)code;
        input->sequence[input->length] = '\0';
        input->in_sequence = !is_whole(input) && input->length + 1 < sizeof input->sequence;
        if (!input->in_sequence)
            input->kind = decode(input);
    } else {
        int next = code == PT_KEY_ESCAPE ? getch() : ERR;
        if (next != ERR)
            ungetch(next);
        input->in_sequence = next == '[' || next == 'O' || next == '_';
        input->length = 0;
        input->key = code >= 0x80 && code <= 0xff ? read_character(code) : translate(code);
        if (!input->in_sequence && input->key)
            input->kind = PT_INPUT_KEY;
    }
    return true;
}
