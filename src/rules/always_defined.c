#include "rules/lint.h"

#include "glsl/builtins.h"
#include "glsl/directives.h"

const Rule rule_always_defined_macro = {
    .name = "always-defined-macro",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "`#ifdef` or `defined` tests a macro that is always defined",
    .why = "The engine defines every macro that the importer found, as 0 when its box is unticked. Test its "
           "value with `#if`.",
    .bad = {.body = "#if USE_DIM\n  color.r *= 0.5;\n#endif\n#ifdef USE_DIM\n  color.g *= 0.5;\n#endif"},
    .good = {.body = "#if USE_DIM\n  color.r *= 0.5;\n#endif\n#if USE_DIM\n  color.g *= 0.5;\n#endif"},
};

#define LOD_EXTENSION                                                                                        \
    .frag = "#pragma extension([GL_EXT_shader_texture_lod, __VERSION__ < 300])\nuniform sampler2D mask;"

const Rule rule_unguarded_extension = {
    .name = "unguarded-extension",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An optional extension's feature is used without testing for the extension",
    .why = "`#pragma extension` enables an extension only where the device has it. Elsewhere the feature "
           "does not compile, unless it stands under `#ifdef`. Derivatives are exempt, since the engine "
           "itself relies on them.",
    .bad = {LOD_EXTENSION,
            .body = "#if __VERSION__ < 300\n  color = texture2DLodEXT(mask, v_uv, 2.0);\n#endif"},
    .good = {LOD_EXTENSION,
             .body = "#ifdef GL_EXT_shader_texture_lod\n  color = texture2DLodEXT(mask, v_uv, 2.0);\n#endif"},
};

static bool tests_value(TokenSpan line, Atom name) {
    for (size_t i = span_find(line, 2, name); i < line.count; i = span_find(line, i + 1, name))
        if (span_atom(line, i - 1) != A_DEFINED && span_atom(line, i - 2) != A_DEFINED)
            return true;
    return false;
}

// A chunk may serve one program that has the macro and another that does not.
static bool is_defined_for_all(const Effect *effect, const Expansion *stage, Atom name) {
    VEC_EACH (Program *const, program, &effect->programs) {
        const Macro *macro = program_macro(*program, name);
        if ((*program)->stages[stage->stage] == stage && (!macro || macro->kind == MACRO_CONSTANT))
            return false;
    }
    VEC_EACH (const TokenSpan, line, &stage->directives)
        if (span_atom(*line, 1) == A_UNDEF && span_atom(*line, 2) == name)
            return false;
    return true;
}

static void check_definedness_tests(const Effect *effect, const Program *program, const Expansion *stage,
                                    Diagnostics *diagnostics) {
    VEC_EACH (const TokenSpan, line, &stage->directives) {
        const Token *keyword = span_at(*line, 1);
        bool is_ifdef = keyword->atom == A_IFDEF || keyword->atom == A_IFNDEF;
        if (!is_users(line->items) || (!is_ifdef && keyword->atom != A_IF && keyword->atom != A_ELIF))
            continue;
        for (size_t i = 2; i < line->count; i++) {
            const Token *name = &line->items[i];
            const Macro *macro = program_macro(program, name->atom);
            if (!macro || (!is_ifdef && tests_value(*line, name->atom)) ||
                !is_defined_for_all(effect, stage, name->atom))
                continue;
            Diagnostic *diagnostic =
                diagnose(diagnostics, &rule_always_defined_macro, name->origin,
                         "`%s` is always defined, as 0 when it is off", token_text(name));
            if (macro->origin.offset != name->origin.offset)
                diagnostic_note(diagnostic, origin_in_user_code(macro->origin),
                                "this makes it a macro of the effect");
            diagnostic_help(diagnostic, "test its value: `#if %s%s`", keyword->atom == A_IFNDEF ? "!" : "",
                            token_text(name));
            if (is_ifdef && token_is_editable(keyword) && token_is_editable(name))
                diagnostic_edit(
                    diagnostic, FIX_UNSAFE,
                    edit_replace(origin_span(keyword->origin, name->origin),
                                 arena_printf(diagnostics->arena, "if %s%s",
                                              keyword->atom == A_IFNDEF ? "!" : "", token_text(name))));
        }
    }
}

static const char *optional_extension_of(const Token *token) {
    if (token->kind != TOKEN_WORD || !text_ends_with(token_text(token), "EXT"))
        return NULL;
    const BuiltinFunction *builtin = builtin_function(token->atom);
    return builtin                                            ? builtin->es100_extension
           : text_equal(token_text(token), "gl_FragDepthEXT") ? "GL_EXT_frag_depth"
                                                              : NULL;
}

static bool is_optional(const Expansion *stage, const char *name) {
    VEC_EACH (const ExtensionPragma, extension, &stage->extensions)
        if (text_equal(extension->name, name))
            return !extension->required;
    return false;
}

static void check_extension_guards(const Expansion *stage, TokenSpan text, Diagnostics *diagnostics) {
    VEC(TokenSpan) open = {0}; // The tests that lead here, with an empty one for each `#if`.
    for (size_t i = 0; i < text.count; i++) {
        const Token *token = &text.items[i];
        Atom kind = token->atom == A_HASH ? span_atom(text, i + 1) : A_NONE;
        if (directive_opens(kind))
            VEC_PUSH(diagnostics->arena, &open, (TokenSpan){0});
        if (directive_opens(kind) || kind == A_ELIF)
            VEC_PUSH(diagnostics->arena, &open, span_slice(text, i, span_line_end(text, i)));
        while (kind == A_ENDIF && open.count && open.items[--open.count].count)
            continue;
        const char *extension = optional_extension_of(token);
        bool is_guarded = !extension || !is_optional(stage, extension);
        for (size_t level = 0; !is_guarded && level < open.count; level++)
            is_guarded = span_find(open.items[level], 0, atom_of(extension)) < open.items[level].count;
        if (is_guarded)
            continue;
        Diagnostic *diagnostic =
            diagnose(diagnostics, &rule_unguarded_extension, token->origin,
                     "`%s` does not compile on a device without `%s`", token_text(token), extension);
        diagnostic->targets = TARGETS_ES2;
        diagnostic_help(diagnostic, "put it under `#ifdef %s`, with a fallback in the `#else`", extension);
    }
}

void lint_conditionals(const Effect *effect, Diagnostics *diagnostics) {
    VEC_EACH (Program *const, program, &effect->programs) {
        for (Stage stage = 0; stage < STAGE_COUNT && (*program)->expanded; stage++) {
            const Expansion *expansion = (*program)->stages[stage];
            if (expansion)
                check_definedness_tests(effect, *program, expansion, diagnostics);
            if (expansion && expansion->extensions.count)
                check_extension_guards(expansion, (*program)->lowered[DIALECT_GLSL1][stage], diagnostics);
        }
    }
}
