// Runs the import of one effect: reads its blocks, expands each stage once, reflects each program once, and
// applies the import rules to each pass. steps.h lists the steps.
#include "effect/steps.h"

#include "base/limits.h"
#include "base/path.h"
#include "effect/eras/era.h"

const Rule rule_importer_failure = {
    .name = "importer-failure",
    .efx = "EFX0000",
    .summary = "The importer rejects the effect, or crashes, without a code",
    .why = "This covers a pass with a missing stage, a malformed `#pragma extension` or subpass pragma, and "
           "an include cycle.",
    .bad = {.pass = "compute: fs"},
    .good = {.pass = "phase: default"},
};

typedef struct {
    Effect *effect;
    Diagnostics *diagnostics;
    Table stages, programs;
} Loader;

bool expanding_charge(ExpandContext *work, TokenSpan added, Origin cause) {
    work->produced_tokens += added.count + !added.count;
    VEC_EACH (const Token, token, &added)
        work->produced_bytes += token->spaces + atom_length(token->atom);
    if (work->produced_tokens > LIMIT_PROGRAM_TOKENS || work->produced_bytes > MEBIBYTES(LIMIT_PROGRAM_MIB))
        diagnostics_refuse(work->diagnostics, cause,
                           "the program expands past the limit of %d MiB or %d tokens", LIMIT_PROGRAM_MIB,
                           LIMIT_PROGRAM_TOKENS);
    return !work->diagnostics->refusal;
}

bool has_old_macros(const Engine *engine) {
    return engine->is_creator2 || era_of_version(engine->version) == ERA_CREATOR3_0;
}

size_t defined_name_position(const ExpandContext *work, TokenSpan code, size_t hash) {
    if (has_old_macros(work->effect->search->engine))
        return span_atom(code, hash + 1) == A_DEFINE && !code.items[hash + 1].spaces ? hash + 2 : 0;
    return span_atom(code, hash + 1) == A_PRAGMA && span_atom(code, hash + 2) == A_DEFINE ? hash + 3 : 0;
}

static void append_main(ExpandContext *work) {
    static const char *const openings[STAGE_COUNT] = {
        "void main() { gl_Position = ",
        "layout(location = 0) out vec4 cc_FragColor;\nvoid main() { cc_FragColor = ", "void main() { "};
    const ExpandedStage *stage = work->expansion;
    if (stage->entry != A_MAIN)
        lex_generated(
            work->arena, &work->code,
            arena_printf(work->arena, "\n%s%s(); }\n", openings[stage->stage], atom_text(stage->entry)),
            stage->origin);
}

static ExpandedStage *expand_stage(Loader *loader, Stage stage, const YamlNode *reference) {
    Effect *effect = loader->effect;
    Key key = text_pair_key(reference->text, stage, 0);
    ExpandedStage *expansion = table_get(&loader->stages, key);
    if (expansion)
        return expansion;
    size_t name_length = strcspn(reference->text, ":");
    const char *entry = reference->text + name_length + (reference->text[name_length] == ':');
    size_t entry_length = 0;
    while (is_word_byte(entry[entry_length]))
        entry_length++;
    expansion = ARENA_NEW(effect->arena, ExpandedStage);
    *expansion = (ExpandedStage){.stage = stage,
                                 .reference = reference->text,
                                 .origin = reference->origin,
                                 .entry = entry_length ? atom_intern(entry, entry_length) : A_MAIN};
    table_put(effect->arena, &loader->stages, key, expansion);

    Arena scratch = {0};
    ExpandContext work = {
        .effect = effect, .expansion = expansion, .diagnostics = loader->diagnostics, .arena = &scratch};
    if (effect->is_creator2_2) // Its chunks test these.
        lex_generated(&scratch, &work.code,
                      arena_printf(&scratch, "#define CC_IS_VERT_SHADER %d\n#define CC_IS_FRAG_SHADER %d\n",
                                   stage == STAGE_VERTEX, stage == STAGE_FRAGMENT),
                      reference->origin);
    if (expand_includes(&work, arena_strndup(&scratch, reference->text, name_length))) {
        append_main(&work);
        expansion->expanded = expand_subpass_pragmas(&work) && expand_pragma_constants(&work) &&
                              expand_pragma_functions(&work) && remove_dead_functions(&work);
    }
    if (expansion->expanded) {
        read_pragmas(&work);
        read_declarations(&work);
        expansion->broken |= !check_version_conditionals(&scratch, expansion, loader->diagnostics);
    }
    arena_release(&scratch);
    return expansion;
}

static void reflect_program(Loader *loader, Program *program) {
    Arena *arena = loader->effect->arena;
    program->expanded = true;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const ExpandedStage *expansion = program->stages[stage];
        if (!expansion)
            continue;
        program->expanded &= expansion->expanded;
        program->broken |= !expansion->expanded || expansion->broken;
        if (expansion->expanded)
            collect_macros(arena, program, expansion, loader->diagnostics);
    }
    collect_resources(arena, program, loader->effect->search->engine->version, loader->diagnostics);
    for (Stage stage = 0; stage < STAGE_COMPUTE; stage++) {
        if (!program->stages[stage] || !program->stages[stage]->expanded)
            continue;
        Tokens text = lower_to_glsl1(arena, program, stage, loader->diagnostics);
        program->lowered[DIALECT_GLSL1][stage] = TOKEN_SPAN(text);
        program->broken |= !check_glsl1_text(program, stage, TOKEN_SPAN(text), loader->diagnostics);
    }
}

static Program *load_program(Loader *loader, const YamlNode *pass) {
    Arena *arena = loader->effect->arena;
    const YamlNode *references[STAGE_COUNT] = {0};
    Strings names = {0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const YamlNode *reference = yaml_get(pass, stage_key(stage));
        if (!yaml_truthy(reference))
            continue;
        references[stage] = reference;
        VEC_PUSH(arena, &names, reference->text);
    }
    if (names.count != (references[STAGE_COMPUTE] ? 1U : 2U)) {
        diagnose(loader->diagnostics, &rule_importer_failure,
                 pass->entries.count ? pass->entries.items->key->origin : pass->origin,
                 "a pass needs both `vert` and `frag`, or `compute` alone");
        return NULL;
    }
    const char *name = text_join(arena, &names, "|");
    Program *program = table_get(&loader->programs, text_key(name));
    if (program)
        return program;
    program = ARENA_NEW(arena, Program);
    program->name = name;
    program->engine = loader->effect->search->engine;
    program->is_creator2 = loader->effect->is_creator2;
    table_put(arena, &loader->programs, text_key(name), program);
    VEC_PUSH(arena, &loader->effect->programs, program);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (references[stage])
            program->stages[stage] = expand_stage(loader, stage, references[stage]);
    reflect_program(loader, program);
    return program;
}

Effect *effect_load(Arena *arena, const Source *source, const ChunkSearch *search, Diagnostics *diagnostics) {
    Effect *effect = ARENA_NEW(arena, Effect);
    *effect = (Effect){.arena = arena,
                       .source = source,
                       .tree = syntax_parse(arena, source, SYNTAX_EFFECT),
                       .search = search,
                       .is_creator2 = search->engine->is_creator2,
                       .folder = path_parent(arena, path_absolute(arena, source->path))};
    deprecations_merge(arena, &effect->deprecations, &search->engine->deprecations);
    if (search->deprecations)
        deprecations_merge(arena, &effect->deprecations, search->deprecations);
    read_blocks(effect, diagnostics);
    if (effect->is_creator2)
        detect_creator2_2(effect);
    if (!effect->manifest)
        return effect;
    check_manifest_shape(effect->manifest, diagnostics);

    Loader loader = {.effect = effect, .diagnostics = diagnostics};
    const YamlNode *techniques = yaml_get(effect->manifest, "techniques");
    for (size_t technique = 0; yaml_at(techniques, technique); technique++) {
        const YamlNode *passes = yaml_get(yaml_at(techniques, technique), "passes");
        for (size_t index = 0; yaml_at(passes, index) && !diagnostics->refusal; index++) {
            Pass pass = {.technique = technique, .index = index, .node = yaml_at(passes, index)};
            if (pass.node->kind != YAML_MAP)
                continue;
            pass.program = load_program(&loader, pass.node);
            check_pass_state(&pass, diagnostics);
            check_pass_properties(&pass, diagnostics);
            VEC_PUSH(arena, &effect->passes, pass);
        }
    }
    return effect;
}

TargetSet effect_targets(const Effect *effect, TargetSet targets) {
    return effect->is_creator2 ? targets & TARGETS_ES2 : targets;
}

bool program_is_for_sprites(const Program *program) {
    Atom sampler = program->is_creator2 ? A_TEXTURE : atom_of("cc_spriteTexture");
    return program_resource(program, RESOURCE_SAMPLER_TEXTURE, sampler) != NULL;
}

TokenSpan program_text(const Effect *effect, Program *program, Stage stage, Dialect dialect) {
    TokenSpan *text = &program->lowered[dialect][stage];
    if (!text->items && dialect != DIALECT_GLSL1) {
        Tokens lowered = dialect == DIALECT_GLSL3 ? lower_to_glsl3(effect->arena, program->stages[stage])
                                                  : lower_to_glsl4(effect->arena, program, stage);
        *text = TOKEN_SPAN(lowered);
    }
    return *text;
}
