// JPEG files. Private to this folder.
#pragma once

#include "image/image.h"

// Returns NULL, or what is wrong as the rest of a sentence that starts with the file's name.
const char *jpeg_decode(Arena *arena, Bytes content, Image *image);
