// Shaders that no importer touches: `.vert` and `.frag` as WebGL receives them, and cocos2d-x's `.vsh` and
// `.fsh` behind that engine's prelude.
#pragma once

#include "targets/backend.h"

typedef struct {
    Stage stage;
    Tokens tokens;
    Origin origin; // the start of the file
    int version;   // 100 when none is written
    bool is_es;
    Origin version_origin;
} PlainShader;

// Whether the path has one of the four extensions, and which stage it means.
bool plain_stage_of(const char *path, Stage *stage);
bool plain_is_cocos2dx(const char *path);
// The path of the other stage with the same stem.
char *plain_partner_path(Arena *arena, const char *path);

PlainShader plain_shader_read(Arena *arena, const Source *source, Diagnostics *diagnostics);
// The vertex stage that cocos2d-x gives a sprite.
PlainShader plain_sprite_vertex_shader(Arena *arena);
// Returns false, with a finding, when the target does not take the shader's version.
bool plain_backend(const PlainShader *shader, Target target, Backend *backend, Diagnostics *diagnostics);

extern const Rule rule_unsupported_version;
