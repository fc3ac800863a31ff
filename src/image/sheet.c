// Lays out a contact sheet. stb_easy_font gives each label as rectangles.
#include "image/sheet.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <stb/stb_easy_font.h>

enum { MARGIN = 8, LABEL_HEIGHT = 16, LABEL_TOP = 5, NARROWEST_CELL = 64, CHECKER_SIDE = 8, LONGEST_ROW = 4 };
enum { PAPER = 0x20, INK = 0xE8, LIGHT_SQUARE = 0x50, DARK_SQUARE = 0x40 };

size_t sheet_columns(size_t count) {
    size_t square = (size_t)ceil(sqrt((double)count));
    size_t columns = square > LONGEST_ROW ? square : LONGEST_ROW;
    return count < columns ? count : columns;
}

// The place of a cell's picture, in a sheet whose largest picture is `width` by `height`.
static Region cell_place(size_t width, size_t height, size_t column, size_t row) {
    width = width > NARROWEST_CELL ? width : NARROWEST_CELL;
    return (Region){MARGIN + column * (width + MARGIN), MARGIN + row * (height + LABEL_HEIGHT + MARGIN),
                    width, height};
}

static Region past_last_cell(size_t width, size_t height, size_t count, size_t columns) {
    return cell_place(width, height, columns, (count + columns - 1) / columns);
}

bool sheet_fits(size_t width, size_t height, size_t count, size_t columns) {
    Region end = past_last_cell(width, height, count, columns);
    return end.x <= LIMIT_IMAGE_SIDE && end.y <= LIMIT_IMAGE_SIDE;
}

static void fill_grey(const Image *sheet, Region region, uint8_t grey) {
    for (size_t y = region.y; y < region.y + region.height && y < sheet->height; y++)
        for (size_t x = region.x; x < region.x + region.width && x < sheet->width; x++)
            memcpy(image_pixel(sheet, x, y), (uint8_t[]){grey, grey, grey, UINT8_MAX}, CHANNELS);
}

static void draw_picture(const Image *sheet, const Image *picture, Region place) {
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++) {
            const uint8_t *pixel = image_pixel(picture, x, y);
            int behind = (x / CHECKER_SIDE + y / CHECKER_SIDE) % 2 ? DARK_SQUARE : LIGHT_SQUARE;
            for (size_t channel = 0; channel < ALPHA; channel++)
                image_pixel(sheet, place.x + x, place.y + y)[channel] =
                    (uint8_t)((pixel[channel] * pixel[ALPHA] + behind * (UINT8_MAX - pixel[ALPHA])) /
                              UINT8_MAX);
        }
    }
}

// A label that is too wide loses its start, since the value or the file's name is at its end.
static char *fitted_label(Arena *arena, const char *label, size_t width) {
    Buffer ascii = {.arena = arena};
    for (size_t at = 0, length = strlen(label); at < length;) {
        int code_point = 0;
        at += text_decode(label + at, length - at, &code_point);
        buffer_putc(&ascii, (char)(code_point >= ' ' && code_point <= '~' ? code_point : '?'));
    }
    char *text = buffer_text(&ascii);
    while (strlen(text) > strlen("..") && (size_t)stb_easy_font_width(text) > width) {
        text++;
        text[0] = text[1] = '.';
    }
    return text;
}

static void draw_label(const Image *sheet, const char *label, Region place) {
    typedef struct {
        float x, y, z;
        uint8_t colour[CHANNELS];
    } Corner;
    enum { MOST_RECTANGLES = 16 }; // in one character
    Arena scratch = {0};
    char *text = fitted_label(&scratch, label, place.width);
    size_t size = strlen(text) * MOST_RECTANGLES * sizeof(Corner[4]);
    Corner(*rectangles)[4] = arena_alloc(&scratch, size);
    int count = stb_easy_font_print((float)place.x, (float)(place.y + place.height + LABEL_TOP), text, NULL,
                                    rectangles, (int)size);
    for (int i = 0; i < count; i++) {
        Corner first = rectangles[i][0];
        Corner opposite = rectangles[i][2];
        fill_grey(sheet,
                  (Region){(size_t)first.x, (size_t)first.y, (size_t)(opposite.x - first.x),
                           (size_t)(opposite.y - first.y)},
                  INK);
    }
    arena_release(&scratch);
}

bool contact_sheet(Arena *arena, const SheetCell *cells, size_t count, size_t columns, Image *sheet) {
    size_t width = 0;
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        width = cells[i].picture.width > width ? cells[i].picture.width : width;
        height = cells[i].picture.height > height ? cells[i].picture.height : height;
    }
    Region end = past_last_cell(width, height, count, columns);
    if (!sheet_fits(width, height, count, columns))
        return false;
    *sheet = image_new(arena, end.x, end.y);
    fill_grey(sheet, (Region){0, 0, end.x, end.y}, PAPER);
    for (size_t i = 0; i < count; i++) {
        Region place = cell_place(width, height, i % columns, i / columns);
        draw_picture(sheet, &cells[i].picture, place);
        draw_label(sheet, cells[i].label, place);
    }
    return true;
}
