// A frame as data: programs, meshes, textures, and the steps that draw with them. Building one needs no GL,
// and a player (render/player) runs one without knowing what an effect is.
#pragma once

#include "base/json.h"
#include "glsl/parse/type.h"
#include "image/image.h"
#include "render/frame/pass_state.h"
#include "render/mesh/mesh.h"

typedef struct {
    const char *name; // for messages, such as "pass 0"
    const char *texts[STAGE_COMPUTE];
} FrameProgram;

// It holds `image` at (x, y), and `fill` wherever the image does not reach. Each face of a cube is the image.
typedef struct {
    size_t width, height;
    bool has_floats, is_cube;
    Sampling sampling;
    float fill[CHANNELS];
    Image image; // may have no pixels
    size_t x, y;
} FrameTexture;

// A uniform, in a block or not. A player ignores those that the linked program lacks, and any elements past
// the end of the program's array.
typedef struct {
    const char *name;
    Type type;
    size_t count; // of numbers or textures
    const double *numbers;
    const size_t *textures; // for a sampler, in place of `numbers`
} FrameUniform;

// An attribute that the program reads and the mesh lacks is (0, 0, 0, 1).
typedef struct {
    size_t program, mesh;
    PassState state;
    VEC(FrameUniform) uniforms;
} Draw;

typedef enum {
    READ_NOTHING,
    READ_PIXELS,
    READ_COVERAGE, // the target must have floats, and be cleared to UNDRAWN_ALPHA
} ReadKind;

// The alpha of a pixel that nothing has drawn. A float holds it exactly.
#define UNDRAWN_ALPHA (-12345678.0F)

// Clears a region of a texture, draws on that region, and reads it back. The texture has the frame's size,
// and its rows run upwards, as on a screen; the region is still given from the top.
typedef struct {
    size_t target;
    Region region;
    float clear[CHANNELS];
    bool keeps_depth; // and stencil, from the step before
    VEC(Draw) draws;
    ReadKind read;
} Step;

// Programs, meshes and textures are referred to by their positions.
typedef struct {
    size_t width, height;
    bool is_es2; // the programs are GLSL ES 1.00, and may need WebGL1's extensions
    VEC(FrameProgram) programs;
    VEC(Mesh) meshes;
    VEC(FrameTexture) textures;
    VEC(Step) steps;
} Frame;

// What one step read.
typedef struct {
    void *pixels; // four channels each, from the top row down: floats if the target has them, or else bytes
    size_t covered;
    Patch not_finite;
} Readback;

// frame_json.c: the form that player.js takes. The caller releases it with json_decref.
json_t *frame_json(const Frame *frame);
