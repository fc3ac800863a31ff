#include "rules/lint.h"

const Rule rule_overwritten_result = {
    .name = "overwritten-result",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A computed value is overwritten before anything reads it",
    .why = "The work has no effect in any variant that does it. Usually the later `=` should combine the "
           "two, or the statements are in the wrong order.",
    .bad = {.body = "color.rgb = vec3(dot(color.rgb, vec3(0.3, 0.6, 0.1)));\ncolor = vec4(v_uv, 0.0, 1.0);"},
    .good = {.body = "color = vec4(v_uv, 0.0, 1.0);\ncolor.rgb = vec3(dot(color.rgb, vec3(0.3, 0.6, 0.1)));"},
};

// The last statement of a block that changed a variable, if nothing has named the variable since.
typedef struct {
    const Stmt *store;
} Pending;

static const Symbol *stored_local(const Stmt *statement) {
    const Expr *expr = statement->expr;
    const Expr *root =
        statement->kind == STMT_EXPRESSION && expr->kind == EXPR_ASSIGNMENT ? expr_root(expr->a) : NULL;
    return root && root->symbol && root->symbol->kind == SYMBOL_LOCAL ? root->symbol : NULL;
}

// This variant does not show what lies between the two in others. The store is dead in all of them if the
// source between names the variable nowhere, and opens no conditional that is still open at the second.
static bool is_dead_in_every_variant(const Stmt *store, const Stmt *overwrite, const char *name) {
    Origin from = store->last->origin;
    Origin to = overwrite->first->origin;
    if (from.source != to.source || from.trail != to.trail || from.offset > to.offset ||
        (from.trail && from.trail->kind == TRAIL_MACRO))
        return false;
    const char *text = from.source->text;
    size_t length = strlen(name);
    size_t open = 0;
    for (size_t at = from.offset; at < to.offset; at++) {
        if (text_starts_with(text + at, "//"))
            at += strcspn(text + at, "\r\n");
        open += text_starts_with(text + at, "#if");
        open -= open && text_starts_with(text + at, "#endif");
        bool names_it = strncmp(text + at, name, length) == 0 && !is_word_byte(text[at - 1]) &&
                        !is_word_byte(text[at + length]);
        if (names_it || text_starts_with(text + at, "#include"))
            return false;
    }
    return !open;
}

static void check_overwrite(const StageLint *lint, const Stmt *store, const Stmt *statement,
                            const Symbol *variable) {
    const Expr *assignment = statement->expr;
    TokenSpan value = expr_tokens(assignment->b);
    const char *name = atom_text(variable->name);
    if (assignment->token->atom != A_ASSIGN || assignment->a->kind != EXPR_NAME ||
        span_find(value, 0, variable->name) < value.count ||
        !is_dead_in_every_variant(store, statement, name))
        return;
    Diagnostic *diagnostic = diagnose(lint->diagnostics, &rule_overwritten_result, expr_origin(store->expr),
                                      "this result is overwritten before `%s` is read", name);
    diagnostic_note(diagnostic, expr_origin(assignment), "overwritten here");
}

static void check_block(const StageLint *lint, const Stmt *block) {
    Arena *arena = lint->diagnostics->arena;
    Map pending = {0};
    for (const Stmt *statement = block->body; statement; statement = statement->next) {
        const Symbol *variable = stored_local(statement);
        const Pending *earlier = variable ? map_get(&pending, variable->name) : NULL;
        if (earlier && earlier->store)
            check_overwrite(lint, earlier->store, statement, variable);
        for (const Token *token = statement->first; pending.count && token <= statement->last; token++) {
            Pending *named = map_get(&pending, token->atom);
            if (named)
                named->store = NULL;
            if (token->atom == A_BREAK || token->atom == A_CONTINUE || statement->kind == STMT_LABEL)
                pending = (Map){0};
        }
        // Setting a variable to a constant first is a habit, not a result.
        if (variable && !statement->expr->b->is_constant)
            map_put(arena, &pending, variable->name,
                    arena_copy(arena, &(Pending){statement}, sizeof(Pending)));
    }
}

void lint_dead_stores(const StageLint *lint) {
    VEC_EACH (Stmt *const, statement, &lint->unit->statements)
        if ((*statement)->kind == STMT_BLOCK && is_users((*statement)->first))
            check_block(lint, *statement);
}
