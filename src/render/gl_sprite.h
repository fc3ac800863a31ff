// Sends a sprite's four corners through a program. Private to this folder.
#pragma once

#include "render/gl_program.h"

// The corners are in the world, which is measured in pixels, or else already in clip space.
typedef struct {
    float left, bottom, right, top;
} Corners;

// The corners that make the pass fill the picture: a vertex stage that ignores the camera needs clip space.
Corners sprite_corners(Bindings *bindings, GLuint program, const Scene *scene, const ScenePass *pass);
// The program must be bound.
void sprite_draw(GLuint program, Corners corners, GLenum primitive);

#define CLIP_SPACE ((Corners){-1, -1, 1, 1})
