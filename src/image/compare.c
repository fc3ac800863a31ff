// Compares two pictures pixel by pixel.
#include "image/compare.h"

#include <stdlib.h>
#include <string.h>

static unsigned pixel_distance(const uint8_t *left, const uint8_t *right) {
    unsigned largest = 0;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        unsigned distance = (unsigned)abs(left[channel] - right[channel]);
        largest = distance > largest ? distance : largest;
    }
    return largest;
}

Difference image_difference(Arena *arena, const Image *actual, const Image *expected, unsigned tolerance) {
    Difference difference = {.picture = image_new(arena, actual->width, actual->height)};
    for (size_t y = 0; y < actual->height; y++) {
        for (size_t x = 0; x < actual->width; x++) {
            const uint8_t *wanted = image_pixel(expected, x, y);
            unsigned distance = pixel_distance(image_pixel(actual, x, y), wanted);
            uint8_t dim = (uint8_t)((wanted[0] + wanted[1] + wanted[2]) / 12);
            memcpy(image_pixel(&difference.picture, x, y),
                   distance > tolerance ? (uint8_t[]){UINT8_MAX, (uint8_t)distance, 0, UINT8_MAX}
                                        : (uint8_t[]){dim, dim, dim, UINT8_MAX},
                   CHANNELS);
            if (distance > tolerance)
                patch_add(&difference.beyond_tolerance, x, y);
            if (distance > difference.largest) {
                difference.largest = distance;
                difference.x = x;
                difference.y = y;
            }
        }
    }
    return difference;
}
