#include "convert/conversion.h"

#include "base/path.h"
#include "check/fix.h"
#include "rules/chunk_moves.h"
#include "targets/plain.h"

const char format_names[] = "creator3.6 creator3.7 creator3.8 es100 es300 es310 glsl330 glsl450";

const Format *format_at(size_t index) {
    static const Format formats[] = {
        {"creator3.6", 6, true, false}, {"creator3.7", 7, true, false}, {"creator3.8", 8, true, false},
        {"es100", 100, false, true},    {"es300", 300, false, true},    {"es310", 310, false, true},
        {"glsl330", 330, false, false}, {"glsl450", 450, false, false},
    };
    return &formats[index];
}

static bool is_chunk(const char *path) {
    return text_in_list(path_extension(path), ".chunk .inc");
}

const char *conversion_obstacle(const char *path, const Format *to) {
    InputKind kind = is_chunk(path) ? INPUT_CHUNK : input_kind(path);
    if (kind == INPUT_UNKNOWN || kind == INPUT_MATERIAL)
        return "ccfx converts only .effect, .chunk, .inc, .vert, .frag, .vsh and .fsh files";
    if (!to->is_creator && kind != INPUT_PLAIN)
        return "an effect or chunk converts only to a Creator version; `ccfx compile` writes an effect's "
               "GLSL";
    return !to->is_creator && plain_is_cocos2dx(path)
               ? "a cocos2d-x shader converts only to a Creator version"
               : NULL;
}

const char *converted_path(Arena *arena, const char *path, const Format *to) {
    return to->is_creator ? arena_printf(arena, "%s%s", path_without_extension(arena, path),
                                         is_chunk(path) ? ".chunk" : ".effect")
                          : path;
}

static ChunkStore *store_of(const Converter *converter) {
    return &converter->session->workspace.store;
}

static bool is_same(Bytes left, Bytes right) {
    return left.length == right.length && memcmp(left.data, right.data, left.length) == 0;
}

// Checks `*text` as the file at `path`, on every target, and returns its errors; those of Vulkan and Metal
// alone as warnings. With `repair`, first applies every fix that an import or compile fault has.
static Diagnostics check_text(const Converter *converter, const char *path, Bytes *text, bool repair) {
    Arena *arena = converter->arena;
    CheckSettings settings = {.targets = TARGETS_ALL,
                              .pins = converter->settings.pins,
                              .engine_root = converter->settings.engine_root};
    VEC_PUSH(arena, &settings.select, "import");
    VEC_PUSH(arena, &settings.select, "compile");
    chunk_store_override(store_of(converter), path, *text);
    Input input = {.file = {.path = path, .was_named = true}, .settings = &settings};
    Inputs inputs = {.items = &input, .count = 1};
    FixResult fixed = {0};
    if (repair)
        fixed = check_and_fix(arena, converter->session, &inputs,
                              (FixOptions){.run.threads = 1, .unsafe = true, .only_inputs = true});
    else
        check_inputs(converter->session, &inputs, (RunOptions){.threads = 1});
    if (fixed.files.count)
        *text = fixed.files.items[0].after;
    Diagnostics errors = {.arena = arena, .refusal = input.diagnostics.refusal};
    VEC_EACH (Diagnostic *const, finding, &input.diagnostics) {
        if ((*finding)->severity != SEVERITY_ERROR)
            continue;
        // The verdict is that of a plain `ccfx check`.
        Diagnostic *copy = diagnostics_add_copy(&errors, *finding);
        if (copy->phase == PHASE_COMPILE && !(copy->targets & TARGETS_DEFAULT))
            copy->severity = SEVERITY_WARNING;
    }
    arena_adopt(arena, &input.arena);
    return errors;
}

static Bytes convert_chunk_text(const Converter *converter, const char *path, Bytes text, Era around,
                                Converted *file) {
    Conversion work = conversion_start(converter, path, text);
    conversion_set_text(&work, text);
    Dating dating = conversion_date(&work);
    work.from = converter->from_is_given                  ? converter->from
                : dating.is_modern || dating.era < around ? dating.era
                                                          : around;
    conversion_run(&work);
    if (file) {
        file->from = era_name(work.from);
        report_tasks(&work, &file->findings);
    }
    return work.text;
}

// Converting one effect leaves its chunks alone, so this says which of them are in the way.
static void find_old_chunks(Conversion *work) {
    const Rewrite *rewrite = work->rewrite;
    EACH_WORD(word, rewrite) {
        if (word->kind != TOKEN_HEADER || rewrite_part_named(rewrite, word->atom))
            continue;
        const char *name = included_name(work->arena, word);
        const Chunk *chunk = chunk_search(work->arena, &work->surroundings.search, work->folder, name).chunk;
        const Source *source = chunk && !chunk->origin.source->is_engine ? chunk->origin.source : NULL;
        Bytes text = source ? (Bytes){source->text, source->length} : (Bytes){0};
        if (source &&
            !is_same(text, convert_chunk_text(work->converter, source->path, text, work->from, NULL)))
            leave_task(work, word_text(word),
                       "the chunk `%s` is as old, and was left alone; convert the folder that holds both",
                       source->path);
        if (!chunk &&
            file_exists(path_join(work->arena, work->folder, arena_printf(work->arena, "%s.inc", name))))
            leave_task(work, word_text(word),
                       "`%s.inc` must become a chunk; convert the folder that holds both", name);
    }
}

// Old chunk names may still work. They date an effect only beside the sprite binding of 3.0 to 3.3.
static bool has_old_sprite_binding(const Rewrite *rewrite) {
    EACH_WORD(word, rewrite)
    if (word->atom == A_BINDING && word_is(word + 2, "10") && word_is(word + 6, "cc_spriteTexture"))
        return true;
    return false;
}

// Returns false when the effect needs no conversion.
static bool choose_dialect(Conversion *work, Converted *file) {
    const Converter *converter = work->converter;
    Dating dating = conversion_date(work);
    bool looks_old = dating.has_flat_names && !dating.is_modern;
    work->from = converter->from_is_given ? converter->from : dating.era;
    if (work->from != ERA_CURRENT)
        return true;
    Bytes text = work->text;
    file->findings = check_text(converter, work->path, &text, false);
    bool has_errors = diagnostics_count(&file->findings, SEVERITY_ERROR) > 0;
    if (looks_old && !converter->from_is_given && (has_errors || has_old_sprite_binding(work->rewrite)))
        work->from = ERA_CREATOR3_0;
    return has_errors || work->from != ERA_CURRENT;
}

static void convert_effect(Conversion *work, Converted *file) {
    const Converter *converter = work->converter;
    conversion_set_text(work, work->text);
    const Rewrite *original = work->rewrite;
    bool is_needed = work->from == ERA_COCOS2DX || choose_dialect(work, file);
    file->from = era_name(work->from);
    if (is_needed)
        conversion_run(work);
    file->after = work->text;
    if (is_needed)
        file->findings = check_text(converter, work->path, &file->after, true);
    conversion_set_text(work, file->after);
    if (!converter->is_folder && work->from < ERA_CURRENT)
        find_old_chunks(work);
    if (file->destination && !text_equal(file->destination, work->path)) {
        work->path = file->destination;
        file->findings = check_text(converter, work->path, &file->after, false);
        conversion_set_text(work, file->after);
    }
    find_retyped_uniforms(work, original);
    if (is_needed)
        report_tasks(work, &file->findings);
}

static Bytes wrap_stages(const Converter *converter, const Source *own, Converted *file) {
    Stage stage = STAGE_VERTEX;
    plain_stage_of(own->path, &stage);
    const char *path = plain_partner_path(converter->arena, own->path);
    const Source *partner =
        file_exists(path) ? source_read(converter->arena, path, &file->findings.refusal) : NULL;
    return stage == STAGE_VERTEX ? wrap_in_effect(converter->arena, own, partner)
                                 : wrap_in_effect(converter->arena, partner, own);
}

void convert_file(const Converter *converter, Converted *file) {
    Arena *arena = converter->arena;
    file->findings = (Diagnostics){.arena = arena};
    const Source *source = source_read(arena, file->path, &file->findings.refusal);
    if (!source)
        return;
    file->before = (Bytes){source->text, source->length};
    const char *path = converted_path(arena, file->path, converter->to);
    if (memchr(source->text, '\0', source->length)) {
        file->findings.refusal = arena_printf(arena, "%s is not UTF-8 text", file->path);
    } else if (!converter->to->is_creator) {
        convert_plain(converter, source, file);
    } else if (is_chunk(path)) {
        file->after = convert_chunk_text(converter, path, file->before,
                                         converter->is_folder ? converter->folder_era : ERA_CREATOR3_0, file);
        chunk_store_override(store_of(converter), path, file->after);
    } else {
        bool is_plain = input_kind(file->path) == INPUT_PLAIN;
        Conversion work =
            conversion_start(converter, path, is_plain ? wrap_stages(converter, source, file) : file->before);
        work.from = is_plain ? ERA_COCOS2DX : ERA_CURRENT;
        if (!file->findings.refusal)
            convert_effect(&work, file);
    }
    diagnostics_sort(&file->findings);
}

static bool is_convertible(const char *path, bool is_folder, void *context) {
    const Converter *converter = context;
    const char *name = path_name(path);
    if (is_folder)
        return *name != '.' && !text_in_list(name, "node_modules library temp");
    Arena scratch = {0};
    Stage stage = STAGE_VERTEX;
    // A pair of stages makes one effect, which goes by the fragment's name.
    bool is_second = converter->to->is_creator && plain_stage_of(path, &stage) && stage == STAGE_VERTEX &&
                     file_exists(plain_partner_path(&scratch, path));
    arena_release(&scratch);
    return *name != '.' && !is_second && !conversion_obstacle(path, converter->to);
}

static Era era_of_effect(const Converter *converter, const char *path) {
    const char *error = NULL;
    const Source *source =
        input_kind(path) == INPUT_EFFECT ? source_read(converter->arena, path, &error) : NULL;
    if (!source)
        return ERA_CURRENT;
    Conversion work = conversion_start(converter, path, (Bytes){source->text, source->length});
    conversion_set_text(&work, work.text);
    return conversion_date(&work).era;
}

const char *convert_list_folder(Converter *converter, const char *folder, Strings *paths) {
    Strings found = {0};
    const char *error = folder_walk(converter->arena, folder, is_convertible, converter, &found);
    converter->is_folder = true;
    converter->folder_era = ERA_CURRENT;
    VEC_EACH (const char *, path, &found)
        if (is_chunk(*path))
            VEC_PUSH(converter->arena, paths, *path);
    bool has_chunks = paths->count > 0;
    VEC_EACH (const char *, path, &found) {
        if (is_chunk(*path))
            continue;
        VEC_PUSH(converter->arena, paths, *path);
        Era era = has_chunks ? era_of_effect(converter, *path) : ERA_CURRENT;
        converter->folder_era = era < converter->folder_era ? era : converter->folder_era;
    }
    return error;
}
