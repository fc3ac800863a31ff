// Finds a Surface Shader hook that builds but never runs.
//
// The hooks are read from the engine's text in each stage, so every version has its own: a hook is a function
// that the engine names under a test of whether a `CC_SURFACES_` macro is defined.
#include "lints/advice/surface_hooks.h"

#include "effect/names.h"
#include "lints/advice/slip.h"
#include "lints/lint.h"

#define WITH_HOOK(name)                                                                                      \
    .frag = "#define CC_SURFACES_FRAGMENT_MODIFY_EMISSIVE\nvec3 " name "() { return vec3(1.0); }"

const Rule rule_unused_surface_hook = {
    .name = "unused-surface-hook",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A Surface Shader function never runs",
    .why = "The engine calls a hook only by its exact name, and some only after a `#define` of their macro. "
           "Otherwise the effect builds, and is drawn as if the function were not there.",
    .bad = {WITH_HOOK("SurfacesFragmentModifyEmisive")},
    .good = {WITH_HOOK("SurfacesFragmentModifyEmissive"),
             .body = "color.rgb += SurfacesFragmentModifyEmissive();"},
};

bool looks_like_hook(const char *name) {
    name += text_starts_with(name, "CC") ? 2 : 0;
    return text_starts_with_ignoring_case(name, "Surface") &&
           (strstr(name, "Mod") || strstr(name, "Fragment") || strstr(name, "Vertex"));
}

const char *nearest_hook(const char *name, const Strings *hooks) {
    const char *nearest = text_nearest(name, hooks);
    for (size_t i = 0; !nearest && looks_like_hook(name) && i < hooks->count; i++)
        if (text_starts_with_ignoring_case(hooks->items[i], name))
            nearest = hooks->items[i];
    return nearest;
}

void define_hook_macro(Rewrite *rewrite, const Node *function, Atom macro) {
    const Node *above = enclosing_directive(function->first[-1].parent);
    Strings wanted = {(const char *[]){atom_text(macro)}, 1, 1};
    if (node_is(above, NODE_DEFINE) && above->token && !above->token->next_alike &&
        text_nearest(node_name(above), &wanted))
        rewrite_token(rewrite, above->token, atom_text(macro));
    else
        rewrite_lines_before(rewrite, function->first,
                             arena_printf(rewrite->arena, "#define %s", atom_text(macro)));
}

// What all the stages of an effect say of one name.
typedef struct {
    const Token *own; // the author's definition
    Atom macro;       // that the engine tests before it defines or calls it
    bool is_engines;  // the engine's text has the name
    bool may_run;
    bool is_switched_on, is_switched_on_late; // the macro is defined before the engine tests it, or after
} Hook;

typedef struct {
    Arena *arena;
    Map by_name;
    VEC(Hook *) own;
    Strings names; // of those that have a macro
} Survey;

static Hook *hook_named(Survey *survey, const Token *name) {
    Hook *hook = map_get(&survey->by_name, name->atom);
    if (!hook) {
        hook = ARENA_NEW(survey->arena, Hook);
        map_put(survey->arena, &survey->by_name, name->atom, hook);
    }
    hook->is_engines |= !is_users(name);
    return hook;
}

static void note_definition(Survey *survey, const Token *name) {
    Hook *hook = looks_like_hook(token_text(name)) ? hook_named(survey, name) : NULL;
    if (hook && !hook->own && is_users(name)) {
        hook->own = name;
        VEC_PUSH(survey->arena, &survey->own, hook);
    }
}

// The innermost test of a hook's macro around some text.
typedef struct {
    Atom macro;
    bool wants_defined;
} Switch;

static void note_mention(Survey *survey, const Token *name, Switch around, const Map *defined) {
    Hook *hook = hook_named(survey, name);
    bool is_call = name[-1].kind != TOKEN_WORD || name[-1].atom == A_RETURN || name[-1].atom == A_ELSE;
    bool is_on = map_get(defined, around.macro) != NULL;
    hook->may_run |= is_call && (!around.wants_defined || is_on);
    if (is_users(name) || !around.macro || around.wants_defined != is_call)
        return;
    if (!hook->macro)
        VEC_PUSH(survey->arena, &survey->names, token_text(name));
    hook->macro = around.macro;
    hook->is_switched_on |= is_on;
}

static void survey_stage(Survey *survey, const ExpandedStage *stage) {
    VEC(Switch) open = {0};
    Map defined = {0};
    VEC_PUSH(survey->arena, &open, (Switch){0});
    for (size_t i = 1; i + 2 < stage->code.count; i++) {
        const Token *token = &stage->code.items[i];
        Atom keyword = token[-1].atom == A_HASH ? token->atom : A_NONE;
        Switch around = VEC_LAST(&open);
        if ((keyword == A_IFDEF || keyword == A_IFNDEF) &&
            text_starts_with(token_text(token + 1), HOOK_MACRO_PREFIX))
            around = (Switch){token[1].atom, keyword == A_IFDEF};
        if (keyword == A_IF || keyword == A_IFDEF || keyword == A_IFNDEF)
            VEC_PUSH(survey->arena, &open, around);
        else if (keyword == A_ENDIF && open.count > 1)
            open.count--;
        else if (keyword == A_ELSE && open.count > 1)
            VEC_LAST(&open) = open.items[open.count - 2];
        else if (keyword == A_DEFINE)
            map_add(survey->arena, &defined, token[1].atom);
        else if (token[1].atom == A_LPAREN && token->kind == TOKEN_WORD && looks_like_hook(token_text(token)))
            note_mention(survey, token, around, &defined);
    }
    VEC_EACH (Hook *, hook, &survey->own)
        (*hook)->is_switched_on_late |= (*hook)->macro && map_get(&defined, (*hook)->macro);
}

static void offer_fix(const Effect *effect, const Hook *hook, const char *name, Atom macro,
                      Diagnostic *finding) {
    const SyntaxToken *written = written_token(effect, hook->own->origin);
    if (!written || written->parent->kind != NODE_FUNCTION)
        return;
    Rewrite rewrite = {.arena = finding->arena, .tree = token_tree(written)};
    define_hook_macro(&rewrite, written->parent, macro);
    if (name)
        rewrite_token(&rewrite, written, name);
    rewrite_risk(&rewrite, "the function starts to run, which changes the picture");
    adopt_fix(finding, &rewrite);
}

static void check_hook(const Effect *effect, const Survey *survey, const Hook *hook,
                       Diagnostics *diagnostics) {
    const char *name = token_text(hook->own);
    const char *nearest = hook->is_engines ? NULL : nearest_hook(name, &survey->names);
    const Hook *meant = nearest ? map_get(&survey->by_name, atom_of(nearest)) : NULL;
    // With its macro defined, the engine's call of the right name does not compile, and that is reported.
    if (hook->may_run || (hook->is_engines && (!hook->macro || hook->is_switched_on)) ||
        (meant && meant->is_switched_on && !meant->own))
        return;
    // A chunk may be a copy of the engine's, and serves effects that have other hooks.
    if (!hook->is_engines && !meant && hook->own->origin.source != effect->source)
        return;
    Diagnostic *finding = diagnose(diagnostics, &rule_unused_surface_hook, hook->own->origin,
                                   "`%s` never runs, because %s", name,
                                   hook->is_engines ? "its macro is not defined before the engine's code"
                                                    : "this shader has no hook of that name");
    if (hook->is_switched_on_late) {
        diagnostic_help(finding,
                        "include it, with its `#define %s`, above the engine's lighting and entry chunks",
                        atom_text(hook->macro));
    } else if (hook->is_engines) {
        diagnostic_help(finding, "write `#define %s` above it", atom_text(hook->macro));
        offer_fix(effect, hook, NULL, hook->macro, finding);
    } else if (meant && !meant->own) {
        diagnostic_help(finding, "did you mean `%s`, with `#define %s`?", nearest, atom_text(meant->macro));
        offer_fix(effect, hook, nearest, meant->macro, finding);
    } else {
        diagnostic_help(finding, "the hooks are in the engine's chunks under `surfaces/default-functions`; "
                                 "use one, or remove this");
    }
}

static void check_hooks(const Effect *effect, Diagnostics *diagnostics) {
    Arena scratch = {0};
    Survey survey = {.arena = &scratch};
    VEC(const ExpandedStage *) stages = {0};
    bool is_whole = true;
    VEC_EACH (Program *const, program, &effect->programs) {
        is_whole &= (*program)->expanded;
        for (Stage kind = 0; kind < STAGE_COUNT; kind++)
            if ((*program)->stages[kind])
                VEC_PUSH(&scratch, &stages, (const ExpandedStage *)(*program)->stages[kind]);
    }
    for (size_t i = 0; is_whole && i < stages.count; i++) {
        const ExpandedStage *stage = stages.items[i];
        VEC_EACH (const FunctionRange, function, &stage->functions)
            note_definition(&survey,
                            &stage->code.items[span_find(stage->code, function->start, function->name)]);
        VEC_EACH (const Token, name, &stage->dead_functions)
            note_definition(&survey, name);
    }
    for (size_t i = 0; survey.own.count && i < stages.count; i++)
        survey_stage(&survey, stages.items[i]);
    VEC_EACH (Hook *, hook, &survey.own)
        check_hook(effect, &survey, *hook, diagnostics);
    arena_release(&scratch);
}

const Lint lint_surface_hooks = {.on_effect = check_hooks};
