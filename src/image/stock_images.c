// The pictures that need no file.
#include "image/image.h"

#include "base/text.h"

#include <math.h>

static uint32_t rgb(double red, double green, double blue) {
    return (uint32_t)lround(red) << 16 | (uint32_t)lround(green) << 8 | (uint32_t)lround(blue);
}

// Colour bars on top, a grey ramp below, and between them a ring, an arrow head and two checkers.
static uint32_t card_colour(double u, double v) {
    static const uint32_t bars[] = {0xF2F2F2, 0xF5D020, 0x22C8DC, 0x30B848,
                                    0xD83CB8, 0xE83028, 0x2848E0, 0x101010};
    if (v < 0.1875)
        return bars[(size_t)(u * 8)];
    if (v > 0.875)
        return rgb(u * 255, u * 255, u * 255);
    double from_ring = hypot(u - 0.34, v - 0.5);
    if (from_ring < 0.06)
        return 0x101010;
    if (from_ring < 0.22)
        return from_ring > 0.17 ? 0xFFFFFF : 0xFF8A1C;
    if (v > 0.26 && v < 0.5 && fabs(u - 0.78) < (v - 0.26) * 0.6)
        return 0xFFE45C;
    if (u > 0.625 && u < 0.9375 && v > 0.5625 && v < 0.8125) {
        double squares = v < 0.6875 ? 16 : 64;
        return ((int)(u * squares) + (int)(v * squares)) % 2 ? 0xFFFFFF : 0x101010;
    }
    return rgb(20 + 70 * u, 50 + 90 * v, 150 - 40 * u);
}

static void set_opaque(uint8_t *pixel, uint32_t colour) {
    memcpy(pixel, (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, UINT8_MAX},
           CHANNELS);
}

Image image_test_card(Arena *arena, size_t width, size_t height) {
    Image card = image_new(arena, width, height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            set_opaque(image_pixel(&card, x, y),
                       card_colour(((double)x + 0.5) / (double)width, ((double)y + 0.5) / (double)height));
    return card;
}

Image image_built_in(Arena *arena, const char *name) {
    enum { FLAT_SIDE = 2, CHECKER_SIDE = 16 };
    static const struct {
        const char *name;
        uint8_t pixel[CHANNELS];
    } flat[] = {{"white", {255, 255, 255, 255}},
                {"black", {0, 0, 0, 255}},
                {"grey", {119, 119, 119, 255}},
                {"normal", {127, 127, 255, 255}},
                {"empty", {0, 0, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(flat); i++) {
        if (!text_equal(name, flat[i].name))
            continue;
        Image image = image_new(arena, FLAT_SIDE, FLAT_SIDE);
        for (size_t at = 0; at < image.width * image.height; at++)
            memcpy(image.pixels + at * CHANNELS, flat[i].pixel, CHANNELS);
        return image;
    }
    Image checker = image_new(arena, CHECKER_SIDE, CHECKER_SIDE);
    for (size_t y = 0; y < CHECKER_SIDE; y++)
        for (size_t x = 0; x < CHECKER_SIDE; x++)
            set_opaque(image_pixel(&checker, x, y),
                       (x < CHECKER_SIDE / 2) == (y < CHECKER_SIDE / 2) ? 0x555555 : 0xDDDDDD);
    return checker;
}
