#include "rules/causes.h"

#include "glsl/preprocess.h"
#include "targets/type_errors.h"

static bool on_one_line(Origin left, Origin right) {
    return left.source == right.source &&
           source_line(left.source, left.offset) == source_line(right.source, right.offset);
}

static bool explain_suffix_call(Diagnostic *diagnostic, const Expansion *stage) {
    VEC_EACH (const Token, call, &stage->suffix_calls) {
        Origin place = diagnostic->origin.trail && diagnostic->origin.trail->kind == TRAIL_MACRO
                           ? diagnostic->origin.trail->at
                           : diagnostic->origin;
        if (!on_one_line(call->origin, place))
            continue;
        diagnostic_help(
            diagnostic,
            "`%.*s` ends in `%s`, so the importer takes it for a call of that pragma macro; rename it",
            (int)call->origin.length, call->origin.source->text + call->origin.offset, token_text(call));
        return true;
    }
    return false;
}

static bool explain_dead_function(Diagnostic *diagnostic, const Expansion *stage) {
    size_t position = span_find(TOKEN_SPAN(stage->dead_functions), 0, diagnostic->subject);
    if (position == stage->dead_functions.count)
        return false;
    diagnostic_note(diagnostic, stage->dead_functions.items[position].origin,
                    "the importer removed this function as unused");
    diagnostic_help(
        diagnostic,
        "a call inside a file-level `#define` does not keep a function alive; write `#pragma define`");
    VEC_EACH (const TokenSpan, line, &stage->directives) {
        const Token *keyword = span_at(*line, 1);
        if (keyword->atom == A_DEFINE && span_find(*line, 3, diagnostic->subject) < line->count &&
            token_is_editable(keyword))
            diagnostic_edit(diagnostic, FIX_UNSAFE, edit_replace(keyword->origin, "pragma define"));
    }
    return true;
}

static bool explain_second_name(Diagnostic *diagnostic, const Expansion *stage) {
    VEC_EACH (const Declaration, block, &stage->declarations) {
        VEC_EACH (const Variable, member, &block->members) {
            size_t position = span_find(member->whole, 0, diagnostic->subject);
            if (position == member->whole.count || span_atom(member->whole, position - 1) != A_COMMA)
                continue;
            diagnostic_note(diagnostic, member->whole.items[position].origin, "declared here, after a comma");
            diagnostic_help(
                diagnostic,
                "the importer sees only the first name of each declaration in a block; give `%s` its own",
                atom_text(diagnostic->subject));
            const char *type =
                span_text(diagnostic->arena,
                          (TokenSpan){member->whole.items, (size_t)(member->name - member->whole.items)});
            VEC_EACH (const Token, comma, &member->whole)
                if (comma->atom == A_COMMA && token_is_editable(comma))
                    diagnostic_edit(
                        diagnostic, FIX_SAFE,
                        edit_replace(comma->origin, arena_printf(diagnostic->arena, "; %s%s", type,
                                                                 comma[1].spaces ? "" : " ")));
            return true;
        }
    }
    return false;
}

// The innermost conditional around a position in the code; empty when there is none.
static TokenSpan guard_of(const Expansion *stage, size_t position) {
    size_t closed = 0;
    for (size_t i = stage->directives.count; i-- > 0;) {
        TokenSpan line = stage->directives.items[i];
        Atom kind = span_atom(line, 1);
        if (line.items >= stage->code.items + position)
            continue;
        if (!closed && (directive_opens(kind) || kind == A_ELIF || kind == A_ELSE))
            return line;
        closed += kind == A_ENDIF;
        closed -= directive_opens(kind);
    }
    return (TokenSpan){0};
}

static void explain_conditional_declaration(Diagnostic *diagnostic, const Expansion *stage) {
    TokenSpan code = stage->code;
    for (size_t i = span_find(code, 1, diagnostic->subject); i < code.count;
         i = span_find(code, i + 1, diagnostic->subject)) {
        const Token *before = &code.items[i - 1];
        bool declares =
            before->kind == TOKEN_WORD &&
            (before->atom == A_DEFINE || before->atom < A_PRECISION || before->atom >= KNOWN_ATOM_COUNT) &&
            span_atom(code, i - 3) != A_PRAGMA;
        TokenSpan guard = declares ? guard_of(stage, i - (before->atom == A_DEFINE ? 2 : 0)) : (TokenSpan){0};
        if (!guard.count)
            continue;
        const char *text = span_text(diagnostic->arena, guard);
        diagnostic->notes.count = 0;
        diagnostic_note(diagnostic, origin_in_user_code(code.items[i].origin), "declared only under `%s`",
                        text);
        diagnostic_help(diagnostic,
                        "put this use under the same condition, or move the declaration out of it");
        return;
    }
}

// `#if(A)`, `A&&B` and their like hide a name from the importer.
static void explain_missed_macro(Diagnostic *diagnostic, const Expansion *stage) {
    VEC_EACH (const TokenSpan, line, &stage->directives) {
        Atom kind = span_atom(*line, 1);
        size_t position = span_find(*line, 2, diagnostic->subject);
        if ((kind != A_IF && kind != A_ELIF) || position == line->count ||
            !on_one_line(line->items[position].origin, diagnostic->origin))
            continue;
        diagnostic_help(diagnostic, "the importer finds macros only in `#if ` lines that have spaces around "
                                    "each operator, so it never defines this one");
        if (!token_is_editable(line->items) || !token_is_editable(&line->items[1]))
            return;
        const Source *source = line->items->origin.source;
        if (line->items[1].spaces)
            diagnostic_edit(
                diagnostic, FIX_SAFE,
                (Edit){source, origin_end(line->items->origin), line->items[1].origin.offset, ""});
        for (size_t i = 2; i < line->count; i++) {
            const Token *token = &line->items[i];
            bool needs_space = i == 2 || token->atom == A_AND || token->atom == A_OR ||
                               token[-1].atom == A_AND || token[-1].atom == A_OR ||
                               (i == position && token[-1].atom != A_BANG && token[-1].atom != A_LPAREN);
            if (needs_space && !token->spaces && token_is_editable(token))
                diagnostic_edit(diagnostic, FIX_SAFE, edit_insert(source, token->origin.offset, " "));
        }
        return;
    }
    explain_conditional_declaration(diagnostic, stage);
}

static void explain_undefined_macro(Diagnostic *diagnostic, const Program *program, const Expansion *stage) {
    const Macro *macro = program_macro(program, diagnostic->subject);
    bool is_defined_somewhere = false;
    VEC_EACH (const TokenSpan, line, &stage->directives)
        is_defined_somewhere |= span_atom(*line, 1) == A_DEFINE && span_atom(*line, 2) == diagnostic->subject;
    if (macro && macro->kind == MACRO_CONSTANT) {
        diagnostic_note(diagnostic, macro->origin, "made a constant here");
        diagnostic_help(diagnostic, "a `default()` other than true or false exists only while importing; use "
                                    "`#define`, or `range([low, high])`");
    } else if (is_defined_somewhere) {
        diagnostic_help(diagnostic, "it has a `#define`, so the importer does not make it a material macro; "
                                    "that `#define` must come first");
        explain_conditional_declaration(diagnostic, stage);
    } else {
        explain_missed_macro(diagnostic, stage);
    }
}

void explain_cause(Diagnostic *diagnostic, const Program *program, const Expansion *stage) {
    if (diagnostic->phase == PHASE_LINT || explain_suffix_call(diagnostic, stage))
        return;
    if (diagnostic->rule == &rule_undefined_macro)
        explain_undefined_macro(diagnostic, program, stage);
    if (diagnostic->rule == &rule_undeclared_name && !explain_dead_function(diagnostic, stage) &&
        !explain_second_name(diagnostic, stage))
        explain_conditional_declaration(diagnostic, stage);
}
