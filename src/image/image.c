// Small operations on pictures.
#include "image/image.h"

void patch_add(Patch *patch, size_t x, size_t y) {
    if (!patch->count++)
        *patch = (Patch){1, x, y, x, y};
    patch->left = x < patch->left ? x : patch->left;
    patch->top = y < patch->top ? y : patch->top;
    patch->right = x > patch->right ? x : patch->right;
    patch->bottom = y > patch->bottom ? y : patch->bottom;
}

void image_paste(const Image *onto, const Image *image, size_t x, size_t y) {
    for (size_t row = 0; row < image->height; row++)
        memcpy(image_pixel(onto, x, y + row), image_pixel(image, 0, row), image->width * CHANNELS);
}
