#include "rules/lint.h"

#include "glsl/cost.h"
#include "glsl/loop.h"

#include <math.h>

#define MEDIUMP .frag = "precision mediump float;"

const Rule rule_mediump_overflow = {
    .name = "mediump-overflow",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A constant, or a sum of constants, is too large for `mediump`",
    .why = "Phones compute `mediump` in 16 bits, whose largest value is 65,504. Desktops compute it in 32, "
           "so the author sees nothing wrong.",
    .bad = {MEDIUMP,
            .body = "float sum = 0.0;\nfor (float i = 0.0; i < 100.0; i++) sum += i * i;\ncolor /= sum;"},
    .good = {MEDIUMP,
             .body =
                 "highp float sum = 0.0;\nfor (float i = 0.0; i < 100.0; i++) sum += i * i;\ncolor /= sum;"},
};

enum { LARGEST_HALF = 65504, DEEPEST_LOOPS = 4, MOST_FOLDS = 200000 };

// A sum being worked out by running the loops around one `+=`.
typedef struct {
    const Unit *unit;
    const Stmt *loops[DEEPEST_LOOPS]; // innermost first
    const Symbol *indices[DEEPEST_LOOPS];
    double values[DEEPEST_LOOPS];
    size_t folds;
} Summation;

static bool is_narrow(const Symbol *symbol) {
    return symbol && symbol->type.base == TYPE_FLOAT &&
           (symbol->precision == A_MEDIUMP || symbol->precision == A_LOWP);
}

static bool is_narrow_name(const Expr *expr, const void *context) {
    (void)context;
    return expr->kind == EXPR_NAME && is_narrow(expr->symbol);
}

static bool may_be_wide(const Expr *expr, const void *context) {
    (void)context;
    return (expr->kind == EXPR_NAME && !is_narrow(expr->symbol)) || expr->function;
}

static double magnitude(Value value) {
    double largest = 0;
    for (size_t i = 0; i < value.count; i++)
        largest = fmax(largest, fabs(value.at[i]));
    return largest;
}

static void check_constant(const StageLint *lint, const Expr *constant) {
    double largest = constant && constant->is_constant && constant->type.base == TYPE_FLOAT
                         ? magnitude(constant_fold(constant, NULL))
                         : 0;
    // A named constant that is itself too narrow is reported where it is declared.
    if (largest > LARGEST_HALF && !(constant->kind == EXPR_NAME && is_narrow(constant->symbol)))
        diagnostic_help(diagnose(lint->diagnostics, &rule_mediump_overflow, expr_origin(constant),
                                 "%g is used at `mediump`, whose largest value on a phone is 65,504",
                                 largest),
                        "compute this in `highp`, or scale it down");
}

static Value value_in_loop(const Symbol *symbol, void *context) {
    Summation *sum = context;
    for (size_t i = 0; i < DEEPEST_LOOPS; i++)
        if (sum->indices[i] == symbol)
            return (Value){1, {sum->values[i]}};
    return symbol->writes || ++sum->folds > MOST_FOLDS
               ? (Value){0}
               : constant_fold(symbol->initializer, &(Assumptions){value_in_loop, sum});
}

// NaN when it cannot be worked out.
static double add_up(Summation *sum, size_t loops_left, const Expr *term) {
    Assumptions assumptions = {value_in_loop, sum};
    if (!loops_left) {
        Value value = ++sum->folds > MOST_FOLDS ? (Value){0} : constant_fold(term, &assumptions);
        return value.count ? value.at[0] : NAN;
    }
    const Stmt *loop = sum->loops[--loops_left];
    CountingLoop parts = loop_parts(sum->unit, loop);
    Trips trips = loop_trips(sum->unit, loop, NULL);
    if (trips.kind != TRIPS_COUNTED || trips.may_leave_early || !parts.advance)
        return NAN;
    double start = constant_fold(parts.index->initializer, &assumptions).at[0];
    double step = parts.step ? constant_fold(parts.step, &assumptions).at[0] : 1;
    if (parts.advance->token->atom == A_DECREMENT || parts.advance->token->atom == A_SUBTRACT_ASSIGN)
        step = -step;
    sum->indices[loops_left] = parts.index;
    double total = 0;
    for (size_t trip = 0; (double)trip < trips.count && !isnan(total); trip++) {
        sum->values[loops_left] = start + step * (double)trip;
        total += add_up(sum, loops_left, term);
    }
    return total;
}

static void check_sum(const StageLint *lint, const Expr *addition) {
    const Symbol *variable = addition->a->symbol;
    Summation sum = {.unit = lint->unit};
    size_t depth = 0;
    if (variable->writes != 1 || addition->parent)
        return;
    for (const Stmt *outer = addition->statement->parent; outer && !stmt_contains(outer, variable->statement);
         outer = outer->parent) {
        if (outer->kind != STMT_BLOCK && (outer->kind != STMT_FOR || depth == DEEPEST_LOOPS))
            return;
        if (outer->kind == STMT_FOR)
            sum.loops[depth++] = outer;
    }
    double total = depth ? add_up(&sum, depth, addition->b) : 0;
    if (!(fabs(total) > LARGEST_HALF))
        return;
    Diagnostic *diagnostic =
        diagnose(lint->diagnostics, &rule_mediump_overflow, expr_origin(addition),
                 "`%s` adds up to %s, but the largest `mediump` value on a phone is 65,504",
                 atom_text(variable->name), count_text(lint->diagnostics->arena, fabs(total)));
    diagnostic_help(diagnostic, "declare `%s` as `highp`, or scale each term down first",
                    atom_text(variable->name));
}

static void check_operation(const StageLint *lint, const Expr *expr) {
    if (expr->kind == EXPR_ASSIGNMENT && expr_root(expr->a) && is_narrow(expr_root(expr->a)->symbol)) {
        check_constant(lint, expr->b);
        if (expr->token->atom == A_ADD_ASSIGN && expr->a->kind == EXPR_NAME &&
            expr->a->symbol->kind == SYMBOL_LOCAL)
            check_sum(lint, expr);
    } else if (expr->kind == EXPR_BINARY && expr->a->is_constant != expr->b->is_constant) {
        // An operation takes the highest precision among its operands.
        const Expr *constant = expr->a->is_constant ? expr->a : expr->b;
        if (magnitude(constant_fold(constant, NULL)) > LARGEST_HALF && !expr_find(expr, may_be_wide, NULL) &&
            expr_find(expr, is_narrow_name, NULL))
            check_constant(lint, constant);
    }
}

void lint_mediump_range(const StageLint *lint) {
    bool any_narrow = false;
    VEC_EACH (Symbol *const, symbol, &lint->unit->symbols) {
        if (!is_narrow(*symbol) || !is_users((*symbol)->token))
            continue;
        any_narrow = true;
        check_constant(lint, (*symbol)->initializer);
    }
    VEC_EACH (Expr *const, expr, &lint->unit->exprs)
        if (any_narrow && (*expr)->b && is_users((*expr)->token))
            check_operation(lint, *expr);
}
