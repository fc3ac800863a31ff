// Compares an effect with the engine's effect files. Only a file of a fitting size is read.
#include "effect/chunks/engine_copy.h"

#include "base/path.h"

// Room for a byte order mark and blank lines at the end.
enum { SPARE_BYTES = 16 };

static const char *comparable_text(Arena *arena, const Source *source) {
    Buffer text = {.arena = arena};
    for (uint32_t i = source->start; i < source->length; i++)
        if (source->text[i] != '\r')
            buffer_putc(&text, source->text[i]);
    while (text.count && is_space(VEC_LAST(&text)))
        text.count--;
    return buffer_text(&text);
}

static bool is_effect_or_folder(const char *path, bool is_folder, void *context) {
    (void)context;
    return is_folder || text_ends_with(path, ".effect");
}

typedef struct {
    const char *path;
    uint64_t size;
} EffectFile;

typedef VEC(EffectFile) EffectFiles;

static const EffectFiles *list_effects(Arena *arena, const char *root) {
    static const char *const folders[] = {"editor/assets/effects", "editor/assets/default_file_content"};
    Strings paths = {0};
    for (size_t i = 0; root && i < COUNT_OF(folders); i++)
        folder_walk(arena, path_join(arena, root, folders[i]), is_effect_or_folder, NULL, &paths);
    EffectFiles *files = ARENA_NEW(arena, EffectFiles);
    VEC_EACH (const char *, path, &paths)
        VEC_PUSH(arena, files, (EffectFile){*path, file_stamp(*path).size});
    return files;
}

static const EffectFiles *effects_of(ChunkStore *store, const Engine *engine) {
    lock_acquire(&store->lock);
    const EffectFiles *files = map_get(&store->engine_effects, (uintptr_t)engine);
    if (!files) {
        files = list_effects(&store->arena, engine->root);
        map_put(&store->arena, &store->engine_effects, (uintptr_t)engine, files);
    }
    lock_release(&store->lock);
    return files;
}

bool is_copy_of_engine_effect(ChunkStore *store, const Engine *engine, const Source *source) {
    const EffectFiles *files = effects_of(store, engine);
    Arena scratch = {0};
    const char *text = comparable_text(&scratch, source);
    size_t shortest = strlen(text);
    bool is_copy = false;
    for (size_t i = 0; i < files->count && !is_copy; i++) {
        uint64_t size = files->items[i].size;
        const char *error = NULL;
        bool may_match = size >= shortest && size <= shortest + source->lines.count + SPARE_BYTES;
        const Source *original = may_match ? source_read(&scratch, files->items[i].path, &error) : NULL;
        is_copy = original && text_equal(comparable_text(&scratch, original), text);
    }
    arena_release(&scratch);
    return is_copy;
}
