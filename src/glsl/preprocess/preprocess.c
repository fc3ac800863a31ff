// Runs the directives of one variant, and feeds the live text between them to macro expansion.
#include "glsl/preprocess/preprocess.h"

#include "base/limits.h"
#include "glsl/lex/lexer.h"
#include "glsl/lex/nesting.h"
#include "glsl/preprocess/condition.h"
#include "glsl/preprocess/macros.h"

const Rule rule_undefined_macro = {
    .name = "undefined-macro",
    .phase = PHASE_COMPILE,
    .summary = "An `#if` uses a name that is not defined",
    .why = "GLSL ES rejects an undefined name in `#if`, where C would read 0. The importer defines the "
           "macros that it finds, but it sees only the first name between two spaces, and a `default()` that "
           "is not true or false exists only while it imports.",
    .bad = {.body = "#if USE_RED&&USE_DIM\n  color.gb *= 0.5;\n#endif"},
    .good = {.body = "#if USE_RED && USE_DIM\n  color.gb *= 0.5;\n#endif"},
};

const Rule rule_preprocessor_error = {
    .name = "preprocessor-error",
    .phase = PHASE_COMPILE,
    .summary = "A preprocessor line or a macro call is malformed",
    .why = "The driver stops at an unbalanced `#if`, a macro redefined with another body, a call with the "
           "wrong number of arguments, or an `#error`.",
    .bad = {.frag = "#define GAIN 1.0\n#define GAIN 2.0"},
    .good = {.frag = "#define GAIN 1.0\n#undef GAIN\n#define GAIN 2.0"},
};

typedef struct {
    const Directive *directive;
    bool taken, seen_else;
} OpenConditional;

typedef struct {
    MacroExpander expander; // first, so that `refill` can find the rest
    size_t next;
    VEC(OpenConditional) open;
} Run;

static void add_slot(Arena *arena, Preprocessor *preprocessor, Atom name) {
    if (!map_get(&preprocessor->slots, name))
        map_put_index(arena, &preprocessor->slots, name, preprocessor->slot_count++);
}

static void mark_special_atoms(Arena *arena, Preprocessor *preprocessor) {
    const Map *slots = &preprocessor->slots;
    preprocessor->special_limit = KNOWN_ATOM_COUNT;
    for (size_t i = 0; i < slots->capacity; i++)
        if (slots->entries[i].key >= preprocessor->special_limit)
            preprocessor->special_limit = (Atom)slots->entries[i].key + 1;
    bool *special = preprocessor->is_special = ARENA_ARRAY(arena, bool, preprocessor->special_limit);
    for (size_t i = 0; i < slots->capacity; i++)
        special[slots->entries[i].key] = slots->entries[i].value != NULL;
    special[A_DEFINED] = special[A_LINE_MACRO] = special[A_FILE_MACRO] = true;
}

Preprocessor *preprocessor_like(Arena *arena, const Preprocessor *other, const Predefined *predefined,
                                size_t predefined_count) {
    Preprocessor *preprocessor = ARENA_NEW(arena, Preprocessor);
    *preprocessor = (Preprocessor){.tokens = other->tokens,
                                   .directives = other->directives,
                                   .predefined_count = predefined_count,
                                   .slot_count = predefined_count,
                                   .is_es = other->is_es};
    for (size_t i = predefined_count; i-- > 0;)
        map_put_index(arena, &preprocessor->slots, predefined[i].name, i);
    VEC_EACH (const Directive, directive, &preprocessor->directives)
        if (directive->definition.name)
            add_slot(arena, preprocessor, directive->definition.name->atom);
    mark_special_atoms(arena, preprocessor);
    return preprocessor;
}

Preprocessor *preprocessor_new(Arena *arena, TokenSpan tokens, const Predefined *predefined,
                               size_t predefined_count, bool is_es) {
    Preprocessor text = {.tokens = tokens, .directives = directives_index(arena, tokens), .is_es = is_es};
    return preprocessor_like(arena, &text, predefined, predefined_count);
}

static bool is_position_macro(Atom name) {
    return name == A_LINE_MACRO || name == A_FILE_MACRO;
}

static int32_t resolve_name(void *context, const Token *name, bool only_defined) {
    MacroExpander *expander = context;
    MacroState *macro = expander_macro(expander, name->atom);
    uint64_t value = 0;
    if (only_defined)
        return macro || is_position_macro(name->atom);
    if (macro && macro->is_predefined &&
        integer_literal(token_text(span_at(macro->definition->body, 0)), &value)) {
        expander_consult(expander, macro);
        return (int32_t)(uint32_t)value;
    }
    if (expander->preprocessor->is_es) {
        expander->result->failed = true;
        diagnose(expander->diagnostics, &rule_undefined_macro, name->origin,
                 "`%s` is not defined, and GLSL ES rejects an undefined name in `#if`", token_text(name))
            ->subject = name->atom;
    }
    return 0;
}

// The macro whose body is the number that a name expands to, through macros whose body is one name. NULL when
// the name expands to anything else.
static MacroState *number_behind(const MacroExpander *expander, Atom name, uint64_t *value) {
    enum { LONGEST_CHAIN = 8 };
    for (size_t step = 0; step < LONGEST_CHAIN && name != A_DEFINED && !is_position_macro(name); step++) {
        MacroState *macro = expander_macro(expander, name);
        if (!macro || macro->expanding || macro->definition->takes_arguments ||
            macro->definition->body.count != 1)
            break;
        const Token *body = macro->definition->body.items;
        if (body->kind != TOKEN_WORD)
            return integer_literal(token_text(body), value) && *value <= UINT32_MAX ? macro : NULL;
        if (macro->is_predefined)
            break;
        name = body->atom;
    }
    return NULL;
}

// Whether expanding the condition would only replace names with numbers, and so leave its tree as it is.
static bool names_only_numbers(const MacroExpander *expander, const Condition *condition) {
    uint64_t value = 0;
    if (!condition || condition->token->atom == A_DEFINED)
        return true;
    if (condition->token->kind == TOKEN_WORD)
        return number_behind(expander, condition->token->atom, &value) != NULL;
    return names_only_numbers(expander, condition->left) && names_only_numbers(expander, condition->right);
}

static int32_t resolve_number(void *context, const Token *name, bool only_defined) {
    if (only_defined)
        return resolve_name(context, name, true);
    uint64_t value = 0;
    expander_consult(context, number_behind(context, name->atom, &value));
    return (int32_t)(uint32_t)value;
}

static int32_t evaluate_tree(MacroExpander *expander, const Condition *condition, ConditionNames names) {
    int32_t value = condition_evaluate(condition, &names);
    if (names.bad_operator)
        expander_error(expander, names.bad_operator->origin, "this operation has no result");
    return value;
}

static int32_t evaluate(MacroExpander *expander, const Directive *directive) {
    if (directive->condition && names_only_numbers(expander, directive->condition))
        return evaluate_tree(expander, directive->condition,
                             (ConditionNames){.resolve = resolve_number, .context = expander});
    Tokens tokens = expander_expand_line(expander, directive->arguments, true);
    if (tokens.count > LIMIT_NESTING && !check_nesting(TOKEN_SPAN(tokens), expander->diagnostics))
        return 0;
    const Token *fault = NULL;
    const Condition *condition = condition_parse(expander->arena, TOKEN_SPAN(tokens), &fault);
    if (!condition) {
        if (fault->kind == TOKEN_END)
            expander_error(expander, directive_origin(directive), "the condition is incomplete");
        else
            expander_error(expander, fault->origin, "unexpected `%s`: a condition is an integer expression",
                           token_text(fault));
        return 0;
    }
    return evaluate_tree(expander, condition, (ConditionNames){.resolve = resolve_name, .context = expander});
}

static bool expect_names(MacroExpander *expander, const Directive *directive, size_t count) {
    TokenSpan arguments = directive->arguments;
    if (count && span_at(arguments, 0)->kind != TOKEN_WORD) {
        expander_error(expander, directive_origin(directive), "`#%s` needs a name",
                       atom_text(directive->kind));
        return false;
    }
    if (arguments.count > count)
        expander_error(expander, arguments.items[count].origin, "unexpected `%s` after `#%s`",
                       token_text(&arguments.items[count]), atom_text(directive->kind));
    return true;
}

static bool branch_is_live(MacroExpander *expander, const Directive *directive) {
    if (directive->kind == A_ELSE)
        return true;
    if (directive->kind == A_IF || directive->kind == A_ELIF)
        return evaluate(expander, directive) != 0;
    return expect_names(expander, directive, 1) &&
           resolve_name(expander, directive->arguments.items, true) == (directive->kind == A_IFDEF);
}

// Returns whether the text after the directive is live.
static bool handle_conditional(Run *run, const Directive *directive) {
    MacroExpander *expander = &run->expander;
    if (directive_opens(directive->kind))
        VEC_PUSH(expander->arena, &run->open, (OpenConditional){.directive = directive});
    if (run->open.count > LIMIT_NESTING)
        diagnostics_refuse_nesting(expander->diagnostics, directive_origin(directive), "conditionals");
    if (!run->open.count) {
        expander_error(expander, directive_origin(directive), "`#%s` has no `#if`",
                       atom_text(directive->kind));
        return true;
    }
    OpenConditional *conditional = &VEC_LAST(&run->open);
    if (directive->kind == A_ENDIF || directive->kind == A_ELSE)
        expect_names(expander, directive, 0);
    if (directive->kind == A_ENDIF) {
        run->open.count--;
        return true;
    }
    if (conditional->seen_else)
        expander_error(expander, directive_origin(directive), "`#%s` comes after `#else`",
                       atom_text(directive->kind));
    conditional->seen_else |= directive->kind == A_ELSE;
    bool live = !conditional->taken && branch_is_live(expander, directive);
    conditional->taken |= live;
    if (!live)
        run->next = directive->next_branch;
    return live;
}

static bool same_definition(const Definition *left, const Definition *right) {
    if (left->takes_arguments != right->takes_arguments ||
        left->parameters.count != right->parameters.count || left->body.count != right->body.count)
        return false;
    for (size_t i = 0; i < left->parameters.count; i++)
        if (left->parameters.items[i] != right->parameters.items[i])
            return false;
    for (size_t i = 0; i < left->body.count; i++)
        if (left->body.items[i].atom != right->body.items[i].atom ||
            (i && !left->body.items[i].spaces != !right->body.items[i].spaces))
            return false;
    return true;
}

static bool may_change(MacroExpander *expander, const Token *name) {
    bool reserved = text_starts_with(token_text(name), "GL_") || name->atom == A_DEFINED ||
                    name->atom == A_VERSION_MACRO || is_position_macro(name->atom);
    if (reserved)
        expander_error(expander, name->origin, "the macro name `%s` is reserved", token_text(name));
    return !reserved;
}

static void define(MacroExpander *expander, const Directive *directive) {
    const Definition *definition = &directive->definition;
    if (definition->error) {
        expander_error(expander, directive_origin(directive), "%s", definition->error);
        return;
    }
    if (!may_change(expander, definition->name))
        return;
    expander->result->longest_in_macro =
        token_longer(expander->result->longest_in_macro, definition->longest);
    MacroState *macro = &expander->macros[map_index(&expander->preprocessor->slots, definition->name->atom)];
    if (!macro->definition) {
        macro->definition = definition;
        return;
    }
    expander_consult(expander, macro);
    if (same_definition(macro->definition, definition))
        return;
    Diagnostic *diagnostic =
        expander_error(expander, definition->name->origin, "macro `%s` is defined again, differently",
                       token_text(definition->name));
    if (macro->is_predefined)
        diagnostic_help(diagnostic,
                        "the engine defines it first; the importer treats any name in an `#if` as a material "
                        "macro unless a `#define` gives it a single word or number");
    else
        diagnostic_note(diagnostic, macro->definition->name->origin, "first defined here");
}

static void undefine(MacroExpander *expander, const Directive *directive) {
    if (!expect_names(expander, directive, 1))
        return;
    MacroState *macro = expander_macro(expander, directive->arguments.items->atom);
    if (macro && may_change(expander, directive->arguments.items))
        *macro = (MacroState){0};
}

static void request_extension(MacroExpander *expander, const Directive *directive) {
    TokenSpan line = directive->arguments;
    const char *behaviour = token_text(span_at(line, 2));
    bool is_all = text_equal(token_text(span_at(line, 0)), "all");
    if (line.count != 3 || line.items[0].kind != TOKEN_WORD || line.items[1].atom != A_COLON ||
        !text_in_list(behaviour, is_all ? "warn disable" : "require enable warn disable"))
        expander_error(expander, directive_origin(directive), "expected `#extension NAME : %s`",
                       is_all ? "disable" : "enable");
    else
        VEC_PUSH(expander->arena, &expander->result->extensions,
                 (ExtensionRequest){directive, line.items[0].atom, line.items[2].atom,
                                    expander->result->tokens.count});
}

static void set_line(MacroExpander *expander, const Directive *directive) {
    Tokens line = expander_expand_line(expander, directive->arguments, false);
    uint64_t number = 0;
    Origin place = directive->hash->origin;
    if (line.count && integer_literal(token_text(line.items), &number))
        expander->line_shift = (int64_t)(uint32_t)number - source_line(place.source, place.offset) - 1;
    else if (!line.count || line.items->kind != TOKEN_PUNCTUATION)
        expander_error(expander, directive_origin(directive), "`#line` needs a number");
    if (line.count > 2 && line.items[1].kind != TOKEN_PUNCTUATION)
        expander_error(expander, directive_origin(directive),
                       "`#line` takes a line number and at most a file number");
}

static void read_pragma(MacroExpander *expander, const Directive *directive) {
    TokenSpan line = directive->arguments;
    const char *name = token_text(span_at(line, 0));
    if (text_equal(name, "STDGL") && span_atom(line, 1) == A_INVARIANT)
        expander->result->invariant_all = directive;
    if (text_in_list(name, "optimize debug") && line.count == 4 &&
        !text_in_list(token_text(&line.items[2]), "on off"))
        expander_error(expander, line.items[2].origin, "`#pragma %s` takes `on` or `off`", name);
}

static void handle_other(Run *run, const Directive *directive) {
    MacroExpander *expander = &run->expander;
    switch (directive->kind) {
    case A_NONE: break;
    case A_DEFINE: define(expander, directive); break;
    case A_UNDEF: undefine(expander, directive); break;
    case A_EXTENSION:
        expander_add_to_path(expander, (uintptr_t)directive);
        request_extension(expander, directive);
        break;
    case A_LINE: set_line(expander, directive); break;
    case A_ERROR:
        expander_error(expander, directive_origin(directive), "#error %s",
                       span_text(expander->arena, directive->arguments));
        break;
    case A_PRAGMA: read_pragma(expander, directive); break;
    case A_VERSION:
        if (run->next != 2 || expander->result->tokens.count)
            expander_error(expander, directive_origin(directive),
                           "`#version` must come before everything else");
        break;
    case A_INCLUDE:
        diagnostic_help(
            expander_error(expander, directive_origin(directive), "GLSL has no `#include`"),
            "only an effect can include, and only as `#include <name>` with a space before the bracket");
        break;
    default:
        expander_error(expander, directive_origin(directive), "`#%s` is not a preprocessor directive",
                       atom_text(directive->kind));
    }
}

static bool refill(MacroExpander *expander) {
    Run *run = (Run *)expander;
    const Directives *directives = &expander->preprocessor->directives;
    while (run->next < directives->count && !expander->diagnostics->refusal) {
        const Directive *directive = &directives->items[run->next++];
        Atom kind = directive->kind;
        if (!directive_opens(kind) && kind != A_ELIF && kind != A_ELSE && kind != A_ENDIF)
            handle_other(run, directive);
        else if (!handle_conditional(run, directive))
            continue;
        if (directive->text.count) {
            expander_add_to_path(expander, (uintptr_t)directive->text.items);
            expander_push(expander, directive->text, NULL);
            return true;
        }
    }
    return false;
}

Preprocessed preprocess(const Preprocessor *preprocessor, const Predefined *predefined,
                        Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Preprocessed result = {0};
    Run run = {.expander = {.arena = arena,
                            .diagnostics = diagnostics,
                            .preprocessor = preprocessor,
                            .result = &result,
                            .macros = ARENA_ARRAY(arena, MacroState, preprocessor->slot_count),
                            .refill = refill}};
    Definition *definitions = ARENA_ARRAY(arena, Definition, preprocessor->predefined_count);
    for (size_t i = 0; i < preprocessor->predefined_count; i++) {
        definitions[i].body = predefined[i].value;
        run.expander.macros[i] = (MacroState){.definition = &definitions[i], .is_predefined = true};
    }
    // Growing would copy. Pages that stay unused cost nothing.
    VEC_RESERVE(arena, &result.tokens, preprocessor->tokens.count + 1);
    VEC_RESERVE(arena, &result.path, preprocessor->directives.count);
    expander_run(&run.expander);
    if (run.open.count)
        expander_error(&run.expander, directive_origin(VEC_LAST(&run.open).directive),
                       "this conditional has no `#endif`");
    result.failed |= diagnostics->refusal != NULL;
    expander_add_to_path(&run.expander, (uintptr_t)result.invariant_all);
    Token end = {.origin = span_at(TOKEN_SPAN(result.tokens), result.tokens.count - 1)->origin};
    VEC_PUSH(arena, &result.tokens, end);
    result.tokens.count--;
    return result;
}

Preprocessed preprocess_once(TokenSpan tokens, const MacroSettings *macros, bool is_es,
                             Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Predefined *predefined = ARENA_ARRAY(arena, Predefined, macros->count);
    for (size_t i = 0; i < macros->count; i++) {
        Tokens value = {0};
        lex_generated(arena, &value, atom_text(macros->items[i].value), (Origin){0});
        predefined[i] = (Predefined){macros->items[i].name, TOKEN_SPAN(value)};
    }
    return preprocess(preprocessor_new(arena, tokens, predefined, macros->count, is_es), predefined,
                      diagnostics);
}
