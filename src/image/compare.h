// Where two pictures differ, and by how much.
#pragma once

#include "image/image.h"

typedef struct {
    Patch beyond_tolerance;
    unsigned largest; // in one channel, of 255
    size_t x, y;      // the first pixel that differs by that much
    // The expected picture in dim grey. Pixels beyond the tolerance run from red to yellow as they get worse.
    Image picture;
} Difference;

// The two must be the same size.
Difference image_difference(Arena *arena, const Image *actual, const Image *expected, unsigned tolerance);
