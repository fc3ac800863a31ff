#include "convert/conversion.h"

#include "base/path.h"
#include "rules/repair_edits.h"

void conversion_set_text(Conversion *work, Bytes text) {
    const Source *source = source_new(work->arena, work->path, text);
    Diagnostics reported_later = {.arena = work->arena};
    work->text = text;
    work->rewrite =
        work->is_chunk
            ? rewrite_of_code(work->arena, source)
            : rewrite_of_effect(
                  work->arena, effect_load(work->arena, source, &work->surroundings.search, &reported_later));
}

Conversion conversion_start(const Converter *converter, const char *path, Bytes text) {
    Arena *arena = converter->arena;
    return (Conversion){.converter = converter,
                        .arena = arena,
                        .path = path,
                        .folder = path_parent(arena, path_absolute(arena, path)),
                        .surroundings = workspace_surroundings(&converter->session->workspace, path,
                                                               converter->settings.engine_root),
                        .is_chunk = text_ends_with(path, ".chunk"),
                        .from = ERA_CURRENT,
                        .text = text};
}

Dating conversion_date(const Conversion *work) {
    const Project *project = work->surroundings.project;
    return date_text(work->rewrite, &work->surroundings.search, work->folder,
                     project ? project->version : NULL);
}

void leave_task(Conversion *work, const char *anchor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(work->arena, format, arguments);
    va_end(arguments);
    VEC_EACH (const Task, task, &work->tasks)
        if (text_equal(task->message, message))
            return;
    VEC_PUSH(work->arena, &work->tasks, (Task){anchor, message});
}

int sprite_texture_binding(const Conversion *work) {
    return work->converter->to->version < 7 ? 11 : 12;
}

const char *sprite_texture_declaration(const Conversion *work) {
    return arena_printf(
        work->arena,
        "#pragma builtin(local)\nlayout(set = 2, binding = %d) uniform sampler2D cc_spriteTexture;",
        sprite_texture_binding(work));
}

void adopt_sprite_texture(Conversion *work, Rewrite *rewrite, const char *name) {
    Atom atom = atom_of(name);
    EACH_WORD(word, rewrite) {
        if (word->atom != atom || word->kind != TOKEN_WORD || word[1].atom == A_LPAREN)
            continue;
        const Word *keyword = word - 2 - is_precision(word[-2].atom);
        if (keyword->atom == A_UNIFORM && word[1].atom == A_SEMICOLON) {
            bool starts_line = keyword[-1].directive || !keyword[-1].part ||
                               source_line(rewrite->source, keyword[-1].start) <
                                   source_line(rewrite->source, keyword->start);
            rewrite_words(
                rewrite, keyword, word + 1,
                arena_printf(work->arena, "%s%s", starts_line ? "" : "\n", sprite_texture_declaration(work)));
        } else {
            rewrite_word(rewrite, word, "cc_spriteTexture");
        }
    }
}

static void gather_uniforms(Conversion *work, Rewrite *rewrite) {
    (void)work;
    gather_loose_uniforms(rewrite);
}

// In order. A step runs for the dialects from `oldest` to `newest`.
static const struct {
    Step step;
    Era oldest, newest;
    bool needs_manifest;
} steps[] = {
    {replace_cocos2dx_uniforms, ERA_COCOS2DX, ERA_COCOS2DX, true},
    {list_uniforms_as_properties, ERA_COCOS2DX, ERA_COCOS2DX, true},
    {replace_texture_macros, ERA_CREATOR2, ERA_CREATOR2, false},
    {replace_main_texture, ERA_CREATOR2, ERA_CREATOR2, true},
    {replace_mesh_input, ERA_CREATOR2, ERA_CREATOR2, false},
    {replace_creator2_names, ERA_CREATOR2, ERA_CREATOR2, false},
    {guard_local_block, ERA_CREATOR2, ERA_CREATOR2, true},
    {keep_state_defaults, ERA_CREATOR2, ERA_CREATOR2, true},
    {update_property_keys, ERA_CREATOR2, ERA_CREATOR3_5, true},
    {update_deprecated_names, ERA_CREATOR3_0, ERA_CREATOR3_5, false},
    {move_chunks, ERA_CREATOR2, ERA_CREATOR3_5, false},
    {migrate_macro_tags, ERA_CREATOR2, ERA_CREATOR3_0, false},
    {update_bindings, ERA_CREATOR3_0, ERA_CREATOR3_5, false},
    {restore_standard_shading, ERA_CREATOR3_0, ERA_CREATOR3_0, true},
    {pass_shadow_bias, ERA_CREATOR3_0, ERA_CREATOR3_5, true},
    {include_what_moved_out, ERA_CREATOR2, ERA_CREATOR3_5, true},
    {yield_to_engine, ERA_CREATOR2, ERA_CREATOR3_5, true},
    {migrate_function_macros, ERA_CREATOR2, ERA_CREATOR3_0, false},
    {return_results, ERA_COCOS2DX, ERA_CREATOR2, true},
    {rename_new_keywords, ERA_COCOS2DX, ERA_CURRENT, true},
    {modernise_glsl, ERA_COCOS2DX, ERA_CREATOR3_5, false},
    {split_block_members, ERA_COCOS2DX, ERA_CURRENT, false},
    {gather_uniforms, ERA_COCOS2DX, ERA_CURRENT, false},
    {match_properties, ERA_CREATOR2, ERA_CREATOR3_5, true},
};

void conversion_run(Conversion *work) {
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Rewrite *rewrite = work->rewrite;
        if (work->from < steps[i].oldest || work->from > steps[i].newest ||
            (steps[i].needs_manifest && work->is_chunk))
            continue;
        steps[i].step(work, rewrite);
        if (rewrite->edits.count)
            conversion_set_text(work, edits_apply(work->arena, rewrite->source, &rewrite->edits));
    }
}
