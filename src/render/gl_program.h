// A linked GL program, and giving it its values. Private to this folder.
#pragma once

#include "render/gl.h"
#include "render/scene.h"

enum { LONGEST_NAME = 1025 }; // of a GL variable, with its NUL

// Returns 0 and sets `*log` when Mesa refuses it. `gl_Position` can be captured from the result.
GLuint program_link(Arena *arena, const char *const texts[STAGE_COMPUTE], const char **log);
// The attributes that it reads and a sprite does not have.
Strings program_foreign_attributes(Arena *arena, GLuint program);

typedef struct {
    Arena *arena;
    Map textures, buffers; // what has been made so far, by image and by binding point
    GLuint input;          // the texture for the pass's `input`
    Image input_size;      // without pixels
    bool is_es2;
} Bindings;

// Makes the program current, with these values. `input` names the sampler that gets the bindings' input.
void program_bind(Bindings *bindings, GLuint program, const Uniforms *uniforms, Atom input);
// A new texture, left bound.
GLuint texture_upload(GLenum kind, const Image *image);
