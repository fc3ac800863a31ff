// Plain GLSL between versions: by tokens where that builds, and otherwise through SPIR-V.
#include "convert/plain_edits.h"

#include "check/merge.h"
#include "glsl/preprocess.h"
#include "targets/compile.h"
#include "targets/cross.h"

typedef struct {
    const Source *source;
    const MacroSettings *pins;
    Diagnostics found;
} Attempt;

static TargetSet targets_for(const PlainShader *shader) {
    if (!shader->is_es)
        return 0;
    return TARGET_BIT(shader->version == 100   ? TARGET_WEBGL1
                      : shader->version == 300 ? TARGET_WEBGL2
                                               : TARGET_GLES3);
}

static void run_attempt(void *context, size_t index) {
    (void)index;
    Attempt *attempt = context;
    Arena *arena = attempt->found.arena;
    PlainShader shader = plain_shader_read(arena, attempt->source, &attempt->found);
    Backend backend = {
        .targets = targets_for(&shader), .version = shader.version, .is_es = shader.is_es, .is_plain = true};
    MacroSettings macros = backend_driver_macros(arena, &backend);
    VEC_EACH (const MacroSetting, pin, attempt->pins)
        VEC_PUSH(arena, &macros, *pin);
    Predefined *predefined = ARENA_ARRAY(arena, Predefined, macros.count);
    for (size_t i = 0; i < macros.count; i++) {
        Tokens value = {0};
        lex_generated(arena, &value, atom_text(macros.items[i].value), shader.origin);
        predefined[i] = (Predefined){macros.items[i].name, TOKEN_SPAN(value)};
    }
    Preprocessed text =
        preprocess(preprocessor_new(arena, TOKEN_SPAN(shader.tokens), predefined, macros.count, shader.is_es),
                   predefined, &attempt->found);
    compile_stage(NULL, &backend, shader.stage, shader.origin, &text, &attempt->found);
}

// The stage is compiled alone, as the version that it states: its partner on disk may not be converted yet.
static Diagnostics compile_errors(const Converter *converter, const Source *source) {
    Attempt attempt = {source, &converter->settings.pins, {.arena = converter->arena}};
    parallel_for(1, 1, run_attempt, &attempt);
    Diagnostics errors = {.arena = converter->arena};
    Diagnostics merged = {.arena = converter->arena, .refusal = attempt.found.refusal};
    VEC_EACH (Diagnostic *const, finding, &attempt.found)
        if ((*finding)->phase != PHASE_LINT && !attempt.found.refusal)
            diagnostics_add_copy(&errors, *finding);
    merge_findings(&errors, 0, &merged);
    return merged;
}

static const Source *translate(const Converter *converter, const Source *source, const PlainShader *shader,
                               Translation *work) {
    work->rewrite = rewrite_of_code(converter->arena, source);
    work->stage = shader->stage;
    work->version = shader->version;
    work->is_es = shader->is_es;
    translate_tokens(work);
    return source_new(converter->arena, source->path,
                      edits_apply(converter->arena, source, &work->rewrite->edits));
}

// Where a place in the edited text was before.
static Origin origin_before(const Rewrite *rewrite, Origin after) {
    EACH_WORD(word, rewrite) {
        int64_t start = word->start;
        int64_t end = word->end;
        for (size_t i = 0; word->part && i < rewrite->edits.count; i++) {
            const Edit *edit = &rewrite->edits.items[i];
            const char *text = edit->start < word->end ? edit_text(rewrite->arena, edit) : NULL;
            int64_t growth = text ? (int64_t)strlen(text) - (int64_t)(edit->end - edit->start) : 0;
            start += edit->end <= word->start ? growth : 0;
            end += growth;
        }
        if (word->part && start < end && end > after.offset)
            return words_origin(rewrite, word, word);
    }
    return (Origin){.source = rewrite->source, .offset = rewrite->source->start};
}

static Map located_names(const Rewrite *rewrite) {
    Map names = {0};
    EACH_WORD(word, rewrite)
    if (word_is(word, "location binding") && word->enclosing && word->enclosing[-1].atom == A_LAYOUT)
        map_add(rewrite->arena, &names, declared_name(word)->atom);
    return names;
}

// Returns NULL when that does not build either.
static const Source *through_spirv(const Converter *converter, const Source *source,
                                   const PlainShader *shader) {
    static const Format widest = {"glsl450", 450, false, false};
    Arena *arena = converter->arena;
    Translation work = {.to = &widest, .tasks = &(Diagnostics){.arena = arena}};
    const Source *wide = translate(converter, source, shader, &work);
    // One variant is all that SPIR-V holds, and the others must not be dropped.
    EACH_WORD(word, work.rewrite)
    if (word->guard && !word->directive &&
        !word_is_guarded_by(word, "GL_ES __VERSION__ GL_FRAGMENT_PRECISION_HIGH"))
        return NULL;
    Spirv spirv = glslang_spirv(arena, wide->text, shader->stage, SPIRV_FOR_OPENGL);
    Map located = located_names(work.rewrite);
    const char *error = spirv.error;
    const char *text =
        error ? NULL
              : cross_to_glsl(arena, spirv, converter->to->version, converter->to->is_es, &located, &error);
    const Source *result = text ? source_new(arena, source->path, (Bytes){text, strlen(text)}) : NULL;
    Diagnostics errors = result ? compile_errors(converter, result) : (Diagnostics){0};
    return errors.count || errors.refusal ? NULL : result;
}

static void report_inexpressible(const Translation *work, Diagnostics *errors, Converted *file) {
    file->findings = (Diagnostics){.arena = errors->arena, .refusal = errors->refusal};
    VEC_EACH (Diagnostic *const, error, errors) {
        Diagnostic *placed =
            diagnose(&file->findings, (*error)->rule, origin_before(work->rewrite, (*error)->origin),
                     "%s cannot express this: %s", work->to->name, (*error)->message);
        placed->help = (*error)->help;
        placed->targets = (*error)->targets;
    }
}

void convert_plain(const Converter *converter, const Source *source, Converted *file) {
    Arena *arena = converter->arena;
    const Format *to = converter->to;
    PlainShader shader = plain_shader_read(arena, source, &(Diagnostics){.arena = arena});
    file->from = arena_printf(arena, "%s%d", shader.is_es ? "es" : "glsl", shader.version);
    file->findings = compile_errors(converter, source);
    bool is_sound = !file->findings.count;
    if (shader.version == to->version && shader.is_es == to->is_es && !file->findings.refusal)
        file->after = file->before;
    if (file->after.data || file->findings.refusal)
        return;

    // A shader that its own version refuses, such as a loop that WebGL1 does, may be sound in the new one.
    Diagnostics tasks = {.arena = arena};
    Translation work = {.to = to, .tasks = &tasks};
    const Source *result = translate(converter, source, &shader, &work);
    Diagnostics errors = compile_errors(converter, result);
    if (errors.count || errors.refusal) {
        result = is_sound && !errors.refusal ? through_spirv(converter, source, &shader) : NULL;
        if (!result && is_sound)
            report_inexpressible(&work, &errors, file);
        if (!result)
            return;
        diagnose(&tasks, &rule_conversion_task, shader.version_origin,
                 "a rewrite of words was not enough (%s), so the shader went through SPIR-V and lost its "
                 "comments and macros",
                 errors.items[0]->message);
    }
    file->findings = tasks;
    file->after = (Bytes){result->text, result->length};
}
