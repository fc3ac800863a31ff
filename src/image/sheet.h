// A contact sheet: pictures in a grid, each with a label under it.
#pragma once

#include "image/image.h"

typedef struct {
    const char *label; // a character that is not printable ASCII shows as `?`
    Image picture;     // without pixels, the cell stays empty
} SheetCell;

// How many columns suit that many pictures.
size_t sheet_columns(size_t count);
// Whether a sheet of pictures of that size is within the limit on an image's size.
bool sheet_fits(size_t width, size_t height, size_t count, size_t columns);
// The sheet is opaque, with a checker where a picture is not. Returns false when it does not fit.
bool contact_sheet(Arena *arena, const SheetCell *cells, size_t count, size_t columns, Image *sheet);
