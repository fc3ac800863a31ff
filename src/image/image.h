// Pictures in memory, and as files.
#pragma once

#include "base/file.h"

#include <stdint.h>

enum { CHANNELS = 4, ALPHA = 3 };

// Red, green, blue and alpha, a byte each, from the top row down.
typedef struct {
    size_t width, height;
    uint8_t *pixels;
} Image;

static inline uint8_t *image_pixel(const Image *image, size_t x, size_t y) {
    return image->pixels + (y * image->width + x) * CHANNELS;
}

static inline size_t image_size(const Image *image) {
    return image->width * image->height * CHANNELS;
}

static inline Image image_new(Arena *arena, size_t width, size_t height) {
    return (Image){width, height, arena_alloc(arena, width * height * CHANNELS)};
}

// Part of a picture, from its top left.
typedef struct {
    size_t x, y, width, height;
} Region;

// Some pixels of a picture, and the box around them. A zeroed Patch is empty.
typedef struct {
    size_t count;
    size_t left, top, right, bottom; // all four are inside
} Patch;

void patch_add(Patch *patch, size_t x, size_t y);

// Copies all of `image` into `onto`, where it must fit with its top left at (x, y).
void image_paste(const Image *onto, const Image *image, size_t x, size_t y);

// Reads a PNG of any kind or a JPEG, with its samples as they are stored; "-" is standard input. Like the
// next, returns NULL or a message that names the path.
const char *image_read(Arena *arena, const char *path, Image *image);
const char *image_encode(Arena *arena, const char *path, const Image *image, Bytes *png);
const char *image_write(Arena *arena, const char *path, const Image *image);

// A picture with colours, edges and fine detail that is symmetric in neither axis.
Image image_test_card(Arena *arena, size_t width, size_t height);
// One of the engine's own textures: white, black, grey, normal or empty. Any other name gives its checker.
Image image_built_in(Arena *arena, const char *name);
