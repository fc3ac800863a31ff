// Draws a scene on llvmpipe. Mesa runs in a process of its own, which is stopped at the time limit.
#pragma once

#include "render/compare.h"
#include "render/scene.h"

typedef struct Canvas Canvas;

// Fills `result`, which starts zeroed and must hold no pointers. Returns false when a canvas function did.
typedef bool (*CanvasWork)(Canvas *canvas, const Scene *scene, void *result);

// Returns a copy of the result, or NULL with a refusal. A probe's canvas keeps floats; any other, bytes.
void *canvas_run(const Scene *scene, CanvasWork work, size_t result_size, Diagnostics *findings);

// Part of the picture, from its top left.
typedef struct {
    size_t x, y, width, height;
} Region;

// What the fragment stages returned, before any rounding or blending.
typedef struct {
    Patch not_finite;
    size_t first_pass_not_finite; // in the scene
    size_t covered;               // pixels, in the last draw, over all passes
} DrawReport;

// The work's own memory.
Arena *canvas_arena(Canvas *canvas);
// The programs start at the request's precision.
bool canvas_set_precision(Canvas *canvas, Precision precision);
// Makes the sprite's texture from one float for each pixel of the picture: opaque grey of that level, or
// white with that alpha.
void canvas_set_probe(Canvas *canvas, const float *levels, bool is_alpha);
// Makes every draw. Only `region` of the last one is drawn.
bool canvas_draw(Canvas *canvas, Region region, DrawReport *report);
// Four channels for each pixel, from the top row down: floats from a probe's canvas, and otherwise bytes.
void canvas_read(Canvas *canvas, Region region, void *pixels);
