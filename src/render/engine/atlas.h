// A sprite as the engine's dynamic atlas holds it: packed beside others in a larger texture.
#pragma once

#include "image/image.h"

typedef struct {
    size_t side;   // of the whole texture, which is transparent black beyond `packed`
    Image packed;  // its top left
    Region sprite; // where the sprite lies
} Atlas;

// Returns false when the atlas would pass the limit on an image's size.
bool atlas_around(Arena *arena, const Image *sprite, Atlas *atlas);
