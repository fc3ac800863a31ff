// What a project's scenes, prefabs, `.meta` files and scripts say. Each kind of file is read only when a
// question needs it, and once. Any thread may ask, and the answers live as long as the project.
#pragma once

#include "project/project.h"
#include "project/scripts/script.h"

// ---- Components that draw with a material

typedef enum {
    RENDERER_SPRITE,
    RENDERER_LABEL,
    RENDERER_SPINE,
    RENDERER_PARTICLES_2D,
    RENDERER_OTHER_2D, // DragonBones, tiled maps and motion streaks, which are batched as sprites are
    RENDERER_GRAPHICS,
    RENDERER_SPRITE_3D,
    RENDERER_MESH,
    RENDERER_CPU_PARTICLES,
    RENDERER_GPU_PARTICLES,
    RENDERER_TRAIL,
    RENDERER_POST_PROCESS,
    RENDERER_KIND_COUNT
} RendererKind;

// The first three are the values of Cache Mode, which a Label with a bitmap font ignores.
typedef enum { LABEL_UNCACHED, LABEL_BITMAP, LABEL_CHAR, LABEL_BITMAP_FONT } LabelCache;

// One material on one component.
typedef struct {
    RendererKind kind;
    const char *type;     // as the inspector names it
    const char *node;     // its path; "" when it has no name
    const char *scene;    // the absolute path of the scene or prefab; NULL when it is in none
    Origin origin;        // the reference to the material
    const char *material; // UUIDs; the last two may be NULL
    const char *frame, *mesh;
    Origin frame_origin;
    LabelCache label_cache;
    bool is_active;          // it is enabled, and so are its node and the nodes above
    bool has_local_vertices; // of a 2D component: the shader has to apply the node's matrix
    bool is_tiled, is_two_coloured;
    bool is_moved;    // its node or one above is away from the origin
    bool is_mirrored; // its node or one above has a negative scale
} Renderer;

typedef VEC(Renderer) Renderers;

// The components, in every scene and prefab, that have the material with this UUID.
Renderers project_renderers_of(const Project *project, Arena *arena, const char *material);
// Those of the scene or prefab at an absolute path.
Renderers project_renderers_in(const Project *project, Arena *arena, const char *scene);

// ---- Textures

typedef enum {
    TEXTURE_UNKNOWN,
    TEXTURE_MISSING,
    TEXTURE_BUILT_IN,
    TEXTURE_IMAGE,
    TEXTURE_RENDERED
} TextureKind;

typedef enum {
    PACKED_NEVER,
    PACKED_AT_RUN_TIME, // where the dynamic atlas is on
    PACKED_BY_AUTO_ATLAS,
    PACKED_IN_SHEET, // it is a frame of a `.plist` atlas
} Packing;

// A texture, or a sprite frame and its texture.
typedef struct {
    TextureKind kind;
    const char *path;         // absolute, of the asset; NULL unless it is in the project
    const YamlNode *settings; // the texture's `userData`, with its filters and wrap modes; may be NULL
    bool has_alpha;           // as a channel
    Packing packing;          // of a sprite frame
    const char *unreadable;   // the absolute path of its `.meta` file, when that is damaged or too large
    const char *auto_atlas;   // the absolute path of its `.pac` file
} TextureAsset;

TextureAsset project_texture(const Project *project, const char *uuid);

// Both are false for a file that cannot be decoded, such as a Git LFS pointer.
typedef struct {
    bool is_opaque, is_one_colour;
} ImageContent;

// Decodes the image at the `path` of a texture, so ask only when a finding depends on the answer.
ImageContent project_image_content(const Project *project, const char *path);

// Says why the `.meta` file is `unreadable`, with a warning or a refusal.
void report_unreadable_meta(const Project *project, const char *path, Diagnostics *diagnostics);

// ---- Scripts

// The scripts that do anything to materials or textures, and what they do between them.
typedef struct {
    VEC(const Script *) scripts;
    unsigned changes;
    Table names; // a set, of each name's text and its ScriptNameKind
} ScriptSurvey;

const ScriptSurvey *project_scripts(const Project *project);
// Adds the UUIDs of the materials and effects that `source` stands for, wherever a scene or prefab has the
// script at an absolute path. Returns false when the scenes do not settle it.
bool project_resolve(const Project *project, Arena *arena, const char *script, MaterialSource source,
                     Strings *uuids);

// ---- Shaders and materials

typedef struct {
    Table files; // from a word to the Strings of the files that have it, effects before chunks
    Strings words;
} Vocabulary;

// The words in the effects and chunks of an engine or, when `engine_root` is NULL, of the project.
const Vocabulary *project_vocabulary(const Project *project, const char *engine_root);
// The absolute path of the `.mtl` file, or of the model's `.meta` file, that has the material; or NULL.
const char *project_material_file(const Project *project, const char *uuid);

// Reads a scene or script, which may be far larger than a shader. Returns NULL and sets `*error` on failure.
Source *read_large_source(const ChunkStore *store, Arena *arena, const char *path, const char **error);
