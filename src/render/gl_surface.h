// Something to draw on, and the fixed-function state for drawing. Private to this folder.
#pragma once

#include "render/canvas.h"
#include "render/gl.h"

// Its rows run upwards, as on a screen. Regions are still given from the top.
typedef struct {
    GLuint texture, framebuffer;
    size_t width, height;
    bool has_floats;
} Surface;

Surface surface_new(size_t width, size_t height, bool has_floats, bool has_depth);
// Draws go to that region, with every test and all blending off.
void surface_use(const Surface *surface, Region region);
// As for canvas_read.
void surface_read(const Surface *surface, Region region, void *pixels);
// A texture's rows run downwards, so this makes `to` usable as one.
void surface_copy_flipped(const Surface *from, const Surface *to);

// Culling, depth and stencil.
void state_apply_tests(const PassState *state);
void state_apply_blending(const PassState *state);
