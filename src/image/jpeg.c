// Decodes JPEG with stb_image.
#include "image/jpeg.h"

#include "base/limits.h"

#include <limits.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
// So that every build gives the same pixels.
#define STBI_NO_SIMD
#include <stb/stb_image.h>

enum { MARKER = 0xFF, FIRST_SEGMENT = 0xC0, FIRST_RESTART = 0xD0, END_OF_IMAGE = 0xD9, START_OF_SCAN = 0xDA };

// Each segment states its length, so the bytes of a thumbnail or a profile are not mistaken for markers.
static size_t count_scans(const stbi_uc *bytes, size_t length) {
    size_t scans = 0;
    for (size_t at = 0; at + 3 < length; at++) {
        stbi_uc code = bytes[at + 1];
        if (bytes[at] != MARKER || code == MARKER || code < FIRST_SEGMENT)
            continue;
        if (code == END_OF_IMAGE)
            break;
        scans += code == START_OF_SCAN;
        if (code < FIRST_RESTART || code > END_OF_IMAGE)
            at += 1 + ((size_t)bytes[at + 2] << CHAR_BIT | bytes[at + 3]);
    }
    return scans;
}

const char *jpeg_decode(Arena *arena, Bytes content, Image *image) {
    const stbi_uc *bytes = (const stbi_uc *)content.data;
    if (count_scans(bytes, content.length) > LIMIT_JPEG_SCANS)
        return arena_printf(arena, "has more scans than the limit of %d; save it again", LIMIT_JPEG_SCANS);
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes, (int)content.length, &width, &height, NULL) &&
        (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE))
        return arena_printf(arena, "is %dx%d, past the limit of %d pixels a side", width, height,
                            LIMIT_IMAGE_SIDE);
    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)content.length, &width, &height, NULL, CHANNELS);
    if (!pixels)
        return arena_printf(arena, "is not a readable JPEG: it may be truncated or damaged (%s)",
                            stbi_failure_reason());
    *image = (Image){(size_t)width, (size_t)height, NULL};
    image->pixels = arena_copy(arena, pixels, image_size(image));
    stbi_image_free(pixels);
    return NULL;
}
