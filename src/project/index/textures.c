// A texture's or sprite frame's settings, from its `.meta` file, and whether an atlas will take the frame.
#include "project/index/state.h"

#include "base/path.h"
#include "diagnostics/damage.h"
#include "image/image.h"
#include "yaml/from_json.h"

// The dynamic atlas leaves a texture alone when either side is longer.
enum { LARGEST_PACKED_SIDE = 512 };

// The first group of each image's `uuid` under editor/assets, over the engine's releases from 3.0.0 to 3.8.4.
// An engine that ccfx downloads has no images, so they cannot be looked up.
static const char built_in_images[] =
    "03721795 0da256a2 10b516ad 11bdc4b0 158e7e52 191b676f 1a8fc1a3 20835ba4 24a704da 24c419ea 28765e2f "
    "35ac62e8 389d5fee 45828f25 52ef29ed 544e49d6 55052bc6 57520716 61ac0181 6c895e98 6f01cf7f 744d520a "
    "7b5313d0 7d8f9b89 80aabd92 865b04b2 86eb75aa 951249e0 9cb543ba 9e0cc8d3 9fd900dd a04e994f ac74fa2b "
    "afc47931 b078dcad b5b27ab1 b730527c b9f47df4 bd1bcaba bd373594 c78f78a5 c903a495 ca7e121b d032ac98 "
    "dee6f7cc e049bea9 f12a23c4 ffb88a8f";

// An asset, or one of the parts that the importer makes of it.
typedef struct {
    const char *meta_path;
    const YamlNode *whole, *part;
} Described;

typedef struct {
    const char *refusal;
    Damage damage;
} UnreadableMeta;

static const YamlNode *read_meta(ProjectIndex *index, const char *path) {
    Arena *arena = &index->arena;
    const YamlNode *meta = table_get(&index->metas, text_key(path));
    if (meta)
        return meta;
    const Source *source = source_new(arena, path_shown(arena, path), index_read_text(index, arena, path));
    meta = yaml_from_json(arena, source).root;
    if (meta)
        table_put(arena, &index->metas, text_key(path), meta);
    return meta;
}

static Described describe(const Project *project, const char *uuid) {
    Described found = {.meta_path = index_meta_path(project, uuid)};
    found.part = found.whole = found.meta_path ? read_meta(project->index, found.meta_path) : NULL;
    Strings names = text_split(&project->index->arena, uuid, '@');
    for (size_t i = 1; i < names.count; i++)
        found.part = yaml_get(yaml_get(found.part, "subMetas"), names.items[i]);
    return found;
}

static const YamlNode *setting(const YamlNode *meta, const char *key) {
    return yaml_get(yaml_get(meta, "userData"), key);
}

static bool has_importer(const YamlNode *meta, const char *importers) {
    const YamlNode *importer = yaml_get(meta, "importer");
    return importer && text_in_list(importer->text, importers);
}

static bool is_usual(const YamlNode *value, const char *usual) {
    return !value || text_equal(value->text, usual);
}

static bool is_small(const YamlNode *side) {
    return !side || side->number <= LARGEST_PACKED_SIDE;
}

static bool fits_dynamic_atlas(const YamlNode *frame, Described texture) {
    return is_small(setting(frame, "rawWidth")) && is_small(setting(frame, "rawHeight")) &&
           is_usual(setting(texture.part, "minfilter"), "linear") &&
           is_usual(setting(texture.part, "magfilter"), "linear") &&
           is_usual(setting(texture.part, "mipfilter"), "none") &&
           !yaml_truthy(yaml_get(setting(texture.whole, "compressSettings"), "useCompressTexture"));
}

// An Auto Atlas takes the frames in its folder and below. The nearest one wins.
static const char *auto_atlas_over(const Project *project, const char *path) {
    const char *nearest = NULL;
    size_t longest = 0;
    VEC_EACH (const char *const, atlas, &project->auto_atlases) {
        size_t length = (size_t)(path_name(*atlas) - *atlas);
        if (length > longest && strncmp(path, *atlas, length) == 0) {
            nearest = *atlas;
            longest = length;
        }
    }
    return nearest;
}

static void find_packing(const Project *project, Described frame, Described texture, TextureAsset *asset) {
    if (!is_usual(setting(frame.part, "packable"), "true"))
        return;
    if (has_importer(frame.whole, "sprite-atlas")) {
        asset->packing = PACKED_IN_SHEET;
        return;
    }
    asset->auto_atlas = auto_atlas_over(project, asset->path);
    if (asset->auto_atlas)
        asset->packing = PACKED_BY_AUTO_ATLAS;
    else if (fits_dynamic_atlas(frame.part, texture))
        asset->packing = PACKED_AT_RUN_TIME;
}

static TextureAsset read_texture(const Project *project, const char *uuid) {
    Arena *arena = &project->index->arena;
    // The engine's own sprite frames are all small and packable.
    if (text_in_list(arena_strndup(arena, uuid, strcspn(uuid, "-")), built_in_images))
        return (TextureAsset){.kind = TEXTURE_BUILT_IN, .packing = PACKED_AT_RUN_TIME};
    Described named = describe(project, uuid);
    if (!named.meta_path)
        return (TextureAsset){.kind = TEXTURE_MISSING};
    TextureAsset asset = {.path = path_without_extension(arena, named.meta_path)};
    asset.unreadable = named.whole ? NULL : named.meta_path;
    if (has_importer(named.whole, "render-texture")) {
        asset.kind = TEXTURE_RENDERED;
        asset.settings = yaml_get(named.whole, "userData");
        return asset;
    }
    if (!named.part) {
        asset.kind = has_importer(named.whole, "image") ? TEXTURE_MISSING : TEXTURE_UNKNOWN;
        return asset;
    }
    bool is_frame = has_importer(named.part, "sprite-frame");
    const YamlNode *image = setting(named.part, "imageUuidOrDatabaseUri");
    Described texture = is_frame && image ? describe(project, image->text) : named;
    asset.kind = TEXTURE_IMAGE;
    asset.settings = yaml_get(texture.part, "userData");
    asset.has_alpha = yaml_truthy(setting(texture.whole, "hasAlpha"));
    if (is_frame)
        find_packing(project, named, texture, &asset);
    return asset;
}

TextureAsset project_texture(const Project *project, const char *uuid) {
    ProjectIndex *index = project->index;
    lock_acquire(&index->lock);
    const TextureAsset *known = table_get(&index->textures, text_key(uuid));
    if (!known) {
        TextureAsset asset = read_texture(project, uuid);
        known = arena_copy(&index->arena, &asset, sizeof asset);
        table_put(&index->arena, &index->textures, text_key(uuid), known);
    }
    lock_release(&index->lock);
    return *known;
}

static ImageContent read_content(const char *path) {
    Arena scratch = {0};
    Image image = {0};
    bool is_known = !image_read(&scratch, path, &image);
    ImageContent content = {.is_opaque = is_known, .is_one_colour = is_known};
    for (size_t i = 0; (content.is_opaque || content.is_one_colour) && i < image_size(&image);
         i += CHANNELS) {
        content.is_opaque &= image.pixels[i + ALPHA] == UINT8_MAX;
        content.is_one_colour &= memcmp(image.pixels + i, image.pixels, CHANNELS) == 0;
    }
    arena_release(&scratch);
    return content;
}

ImageContent project_image_content(const Project *project, const char *path) {
    ProjectIndex *index = project->index;
    lock_acquire(&index->lock);
    const ImageContent *known = table_get(&index->image_contents, text_key(path));
    if (!known) {
        ImageContent content = read_content(path);
        known = arena_copy(&index->arena, &content, sizeof content);
        table_put(&index->arena, &index->image_contents, text_key(path), known);
    }
    lock_release(&index->lock);
    return *known;
}

void report_unreadable_meta(const Project *project, const char *path, Diagnostics *diagnostics) {
    ProjectIndex *index = project->index;
    lock_acquire(&index->lock);
    UnreadableMeta *known = table_get(&index->unreadable_metas, text_key(path));
    if (!known) {
        Arena *arena = &index->arena;
        known = ARENA_NEW(arena, UnreadableMeta);
        const Source *source =
            read_large_source(index->store, arena, path_shown(arena, path), &known->refusal);
        known->damage = source ? find_json_damage(arena, source) : (Damage){0};
        table_put(arena, &index->unreadable_metas, text_key(path), known);
    }
    lock_release(&index->lock);
    if (!diagnostics->refusal)
        diagnostics->refusal = known->refusal;
    if (known->damage.cause)
        warn_of_damage(diagnostics, known->damage, "the texture's settings are not checked");
}
