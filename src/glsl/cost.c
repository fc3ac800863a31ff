#include "glsl/cost.h"

#include "base/limits.h"

#include <math.h>

typedef struct {
    bool started;
    Cost cost;
} Memo;

typedef struct {
    Arena *arena;
    const Unit *unit;
    const Assumptions *uniforms;
    Memo *functions;
    size_t depth;
    StageCost result;
} Meter;

static Cost statements_cost(Meter *meter, const Stmt *statement);

static Cost add(Cost left, Cost right) {
    return (Cost){left.texture_reads + right.texture_reads, left.iterations + right.iterations,
                  left.certain_iterations + right.certain_iterations,
                  left.has_unknown_loop || right.has_unknown_loop};
}

static Cost either(Cost left, Cost right) {
    return (Cost){fmax(left.texture_reads, right.texture_reads), fmax(left.iterations, right.iterations),
                  fmin(left.certain_iterations, right.certain_iterations),
                  left.has_unknown_loop || right.has_unknown_loop};
}

static Cost function_cost(Meter *meter, const Function *function) {
    Memo *memo = &meter->functions[function->index];
    if (memo->started)
        return memo->cost;
    if (meter->depth > LIMIT_NESTING)
        return (Cost){.has_unknown_loop = true};
    memo->started = true;
    return memo->cost = statements_cost(meter, function->body);
}

static Cost expr_cost(Meter *meter, const Expr *expr) {
    Cost cost = {0};
    if (!expr || expr->is_constant)
        return cost;
    meter->depth++;
    for (const Expr *operand = expr->a; operand; operand = operand->next)
        cost = add(cost, expr_cost(meter, operand));
    cost = add(cost, expr->kind == EXPR_CONDITIONAL
                         ? either(expr_cost(meter, expr->b), expr_cost(meter, expr->c))
                         : expr_cost(meter, expr->b));
    if (expr->function)
        cost = add(cost, function_cost(meter, expr->function));
    cost.texture_reads += expr->builtin && expr->builtin->result == RESULT_TEXEL;
    meter->depth--;
    return cost;
}

static Cost loop_cost(Meter *meter, const Stmt *loop) {
    Trips trips = loop_trips(meter->unit, loop, meter->uniforms);
    Cost once = add(add(expr_cost(meter, loop->expr), expr_cost(meter, loop->step)),
                    statements_cost(meter, loop->body));
    double count = trips.kind == TRIPS_COUNTED ? trips.count : 1;
    bool is_certain = trips.kind == TRIPS_COUNTED && !trips.may_leave_early;
    Cost cost = {count * once.texture_reads, count * (once.iterations + 1),
                 is_certain ? count * (once.certain_iterations + 1) : 0,
                 once.has_unknown_loop || trips.kind != TRIPS_COUNTED};
    VEC_PUSH(meter->arena, &meter->result.loops, (LoopCost){loop, trips, cost});
    return add(statements_cost(meter, loop->init), cost);
}

static Cost branch_cost(Meter *meter, const Stmt *branch) {
    double truth = 0;
    if (branch->kind == STMT_IF && constant_scalar(branch->expr, &truth))
        return statements_cost(meter, truth != 0 ? branch->body : branch->otherwise);
    return add(expr_cost(meter, branch->expr),
               either(statements_cost(meter, branch->body), statements_cost(meter, branch->otherwise)));
}

// Whether control may not reach the next statement.
static bool may_jump(const Stmt *statement) {
    for (const Stmt *inner = statement->kind == STMT_BLOCK ? statement->body : NULL; inner;
         inner = inner->next)
        if (may_jump(inner))
            return true;
    return statement->kind == STMT_JUMP ||
           (statement->kind == STMT_IF &&
            (may_jump(statement->body) || (statement->otherwise && may_jump(statement->otherwise))));
}

static Cost statements_cost(Meter *meter, const Stmt *statement) {
    Cost total = {0};
    bool is_reached = true;
    meter->depth++;
    for (; statement; statement = statement->next) {
        Cost cost = stmt_is_loop(statement) ? loop_cost(meter, statement)
                    : statement->kind == STMT_IF || statement->kind == STMT_SWITCH
                        ? branch_cost(meter, statement)
                        : add(expr_cost(meter, statement->expr), statements_cost(meter, statement->body));
        VEC_EACH (Symbol *const, symbol, &statement->declared)
            cost = add(cost, expr_cost(meter, (*symbol)->initializer));
        if (!is_reached)
            cost.certain_iterations = 0;
        is_reached = is_reached && !(statement->next && may_jump(statement));
        total = add(total, cost);
    }
    meter->depth--;
    return total;
}

StageCost stage_cost(Arena *arena, const Unit *unit, const Assumptions *uniforms) {
    Meter meter = {.arena = arena,
                   .unit = unit,
                   .uniforms = uniforms,
                   .functions = ARENA_ARRAY(arena, Memo, unit->functions.count)};
    const Function *main_function = unit_main(unit);
    Cost total = main_function ? function_cost(&meter, main_function) : (Cost){0};
    meter.result.total = total;
    return meter.result;
}

char *count_text(Arena *arena, double count) {
    const char *digits = arena_printf(arena, "%.0f", fmin(count, 1e18));
    Buffer text = {.arena = arena};
    for (size_t left = strlen(digits); left; left--) {
        buffer_putc(&text, *digits++);
        if (left > 1 && left % 3 == 1)
            buffer_putc(&text, ',');
    }
    return buffer_text(&text);
}
