// Adds up the costliest path through each function. A statement has one path for each way out of it: falling
// through, `continue`, `break` and `return`.
#include "glsl/analysis/cost.h"

#include "glsl/analysis/arithmetic.h"
#include "glsl/analysis/propagation.h"

#include <math.h>

enum { OPERATIONS_IN_A_READ = 40 }; // docs/benchmark.md says how well this fits

typedef struct {
    bool is_possible;
    Cost cost;
} Path;

typedef enum { FALLS_THROUGH, CONTINUES, BREAKS, RETURNS, EXIT_COUNT } Exit;

// The costliest path to each way out of a statement.
typedef struct {
    Path to[EXIT_COUNT];
} Flow;

typedef struct {
    bool is_queued, is_listed;
    size_t next_call; // the first whose function may not be measured yet
    Cost cost;
    VEC(LoopCost) loops;
    VEC(const Function *) callees; // in branches that can run
} Measured;

typedef struct {
    Arena *arena;
    const Unit *unit;
    const Assumptions *uniforms;
    bool counts_arithmetic;
    Measured *functions, *current;
} Meter;

typedef VEC(const Function *) Functions;

static const Path free_path = {.is_possible = true};

static Flow statement_flow(Meter *meter, const Stmt *statement);

static Path then(Path first, Path second) {
    return (Path){
        first.is_possible && second.is_possible,
        {first.cost.texture_reads + second.cost.texture_reads, first.cost.iterations + second.cost.iterations,
         first.cost.certain_iterations + second.cost.certain_iterations,
         first.cost.may_discard || second.cost.may_discard, first.cost.arithmetic + second.cost.arithmetic}};
}

static Path either(Path left, Path right) {
    if (!left.is_possible || !right.is_possible)
        return left.is_possible ? left : right;
    return (Path){true,
                  {fmax(left.cost.texture_reads, right.cost.texture_reads),
                   fmax(left.cost.iterations, right.cost.iterations),
                   fmin(left.cost.certain_iterations, right.cost.certain_iterations),
                   left.cost.may_discard || right.cost.may_discard,
                   fmax(left.cost.arithmetic, right.cost.arithmetic)}};
}

static Path repeated(Path path, double times) {
    if (times <= 0)
        return free_path;
    path.cost.texture_reads *= times;
    path.cost.arithmetic *= times;
    path.cost.iterations *= times;
    path.cost.certain_iterations *= times;
    return path;
}

static Path uncertain(Path path) {
    path.cost.certain_iterations = 0;
    return path;
}

static Flow straight(Path path) {
    return (Flow){.to[FALLS_THROUGH] = path};
}

static Flow flow_then(Flow first, Flow second) {
    Path reached = first.to[FALLS_THROUGH];
    first.to[FALLS_THROUGH] = (Path){0};
    for (Exit exit = 0; exit < EXIT_COUNT; exit++)
        first.to[exit] = either(first.to[exit], then(reached, second.to[exit]));
    return first;
}

static Flow flow_either(Flow left, Flow right) {
    for (Exit exit = 0; exit < EXIT_COUNT; exit++)
        left.to[exit] = either(left.to[exit], right.to[exit]);
    return left;
}

static Path expr_path(Meter *meter, const Expr *expr);

// Most nodes cost nothing, so this adds to one path instead of making one for each.
static void add_expr(Meter *meter, const Expr *expr, Path *path) {
    if (!expr || expr->is_constant)
        return;
    for (const Expr *operand = expr->a; operand; operand = operand->next)
        add_expr(meter, operand, path);
    if (expr->c) {
        Path second = expr_path(meter, expr->b);
        *path = then(*path, either(second, expr_path(meter, expr->c)));
    } else if (expr->b) {
        add_expr(meter, expr->b, path);
    }
    if (expr->kind == EXPR_CALL && expr->function) {
        VEC_PUSH(meter->arena, &meter->current->callees, expr->function);
        *path = then(*path, (Path){true, meter->functions[expr->function->index].cost});
    }
    if (expr->kind == EXPR_CALL && expr->builtin && expr->builtin->result == RESULT_TEXEL)
        path->cost.texture_reads++;
    if (meter->counts_arithmetic)
        path->cost.arithmetic += expr_arithmetic(expr);
}

static Path expr_path(Meter *meter, const Expr *expr) {
    Path path = free_path;
    add_expr(meter, expr, &path);
    return path;
}

// For a statement that can only fall through.
static void add_simple_statement(Meter *meter, const Stmt *statement, Path *path) {
    add_expr(meter, statement->expr, path);
    VEC_EACH (Symbol *const, symbol, &statement->declared)
        add_expr(meter, (*symbol)->initializer, path);
}

static Flow loop_flow(Meter *meter, const Stmt *loop) {
    Flow init = statement_flow(meter, loop->init);
    Trips trips = loop_trips(meter->unit, loop, meter->uniforms);
    double count = trips.kind == TRIPS_COUNTED ? trips.count : 1;
    Flow flow = straight(free_path);
    if (count > 0) {
        Path entry =
            then(expr_path(meter, loop->expr), (Path){true, {.iterations = 1, .certain_iterations = 1}});
        Flow body = flow_then(straight(entry), statement_flow(meter, loop->body));
        Path trip = then(either(body.to[FALLS_THROUGH], body.to[CONTINUES]), expr_path(meter, loop->step));
        trips.may_leave_early |= trip.is_possible && trip.cost.may_discard;
        Path all = repeated(trip, count);
        // What leads to a jump out of the loop happens once, in its last trip.
        Path all_but_last = trip.is_possible ? repeated(trip, count - 1) : free_path;
        bool is_certain = trips.kind == TRIPS_COUNTED && !trips.may_leave_early;
        flow.to[FALLS_THROUGH] =
            either(is_certain ? all : uncertain(all), uncertain(then(all_but_last, body.to[BREAKS])));
        flow.to[RETURNS] = uncertain(then(all_but_last, body.to[RETURNS]));
    }
    VEC_PUSH(meter->arena, &meter->current->loops,
             (LoopCost){loop, trips, either(flow.to[FALLS_THROUGH], flow.to[RETURNS]).cost});
    return flow_then(init, flow);
}

static Flow if_flow(Meter *meter, const Stmt *branch) {
    Value truth = settled_fold(branch->expr, NULL);
    if (truth.count)
        return statement_flow(meter, truth.at[0] != 0 ? branch->body : branch->otherwise);
    Flow test = straight(expr_path(meter, branch->expr));
    Flow taken = statement_flow(meter, branch->body);
    return flow_then(test, flow_either(taken, statement_flow(meter, branch->otherwise)));
}

static Flow block_flow(Meter *meter, const Stmt *block) {
    Flow flow = straight(free_path);
    for (const Stmt *inner = block->body; inner; inner = inner->next) {
        if (inner->kind == STMT_LABEL)
            flow = flow_either(flow, straight(free_path));
        else if (!flow.to[FALLS_THROUGH].is_possible)
            continue;
        else if (inner->kind == STMT_EXPRESSION || inner->kind == STMT_DECLARATION)
            add_simple_statement(meter, inner, &flow.to[FALLS_THROUGH]);
        else
            flow = flow_then(flow, statement_flow(meter, inner));
    }
    return flow;
}

static Flow switch_flow(Meter *meter, const Stmt *choice) {
    Flow test = straight(expr_path(meter, choice->expr));
    Flow cases = statement_flow(meter, choice->body);
    cases.to[FALLS_THROUGH] = either(free_path, either(cases.to[FALLS_THROUGH], cases.to[BREAKS]));
    cases.to[BREAKS] = (Path){0};
    return flow_then(test, cases);
}

static Flow jump_flow(Meter *meter, const Stmt *jump) {
    Path path = expr_path(meter, jump->expr);
    path.cost.may_discard |= jump->first->atom == A_DISCARD;
    switch (jump->first->atom) {
    case A_CONTINUE: return (Flow){.to[CONTINUES] = path};
    case A_BREAK: return (Flow){.to[BREAKS] = path};
    default: return (Flow){.to[RETURNS] = path};
    }
}

static Flow statement_flow(Meter *meter, const Stmt *statement) {
    if (!statement)
        return straight(free_path);
    switch (statement->kind) {
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO: return loop_flow(meter, statement);
    case STMT_IF: return if_flow(meter, statement);
    case STMT_SWITCH: return switch_flow(meter, statement);
    case STMT_BLOCK: return block_flow(meter, statement);
    case STMT_JUMP: return jump_flow(meter, statement);
    default: break;
    }
    Path path = free_path;
    add_simple_statement(meter, statement, &path);
    return straight(path);
}

// Measures each function after those that it calls. A chain of calls can be too long to follow by recursion.
static void measure_from(Meter *meter, const Function *root) {
    Functions waiting = {0};
    VEC_PUSH(meter->arena, &waiting, root);
    while (waiting.count) {
        const Function *function = VEC_LAST(&waiting);
        Measured *measured = meter->current = &meter->functions[function->index];
        measured->is_queued = true;
        if (measured->next_call < function->calls.count) {
            const Function *callee = function->calls.items[measured->next_call++]->function;
            if (!meter->functions[callee->index].is_queued)
                VEC_PUSH(meter->arena, &waiting, callee);
            continue;
        }
        Flow flow = statement_flow(meter, function->body);
        measured->cost = either(flow.to[FALLS_THROUGH], flow.to[RETURNS]).cost;
        waiting.count--;
    }
}

static void list_loops(const Meter *meter, const Function *root, StageCost *cost) {
    Functions waiting = {0};
    VEC_PUSH(meter->arena, &waiting, root);
    while (waiting.count) {
        Measured *measured = &meter->functions[waiting.items[--waiting.count]->index];
        if (measured->is_listed)
            continue;
        measured->is_listed = true;
        VEC_EACH (const LoopCost, loop, &measured->loops)
            VEC_PUSH(meter->arena, &cost->loops, *loop);
        VEC_EACH (const Function *const, callee, &measured->callees)
            VEC_PUSH(meter->arena, &waiting, *callee);
    }
}

static StageCost measure(Arena *arena, const Unit *unit, const Assumptions *uniforms,
                         bool counts_arithmetic) {
    const Function *root = unit_main(unit);
    if (!root)
        return (StageCost){0};
    Meter meter = {.arena = arena,
                   .unit = unit,
                   .uniforms = uniforms,
                   .counts_arithmetic = counts_arithmetic,
                   .functions = ARENA_ARRAY(arena, Measured, unit->functions.count)};
    measure_from(&meter, root);
    StageCost cost = {.total = meter.functions[root->index].cost};
    list_loops(&meter, root, &cost);
    return cost;
}

StageCost stage_cost(Arena *arena, const Unit *unit, const Assumptions *uniforms) {
    return measure(arena, unit, uniforms, false);
}

StageCost stage_cost_with_arithmetic(Arena *arena, const Unit *unit) {
    return measure(arena, unit, NULL, true);
}

double texture_reads_without_loops(Arena *arena, const Unit *unit) {
    double *reads = ARENA_ARRAY(arena, double, unit->functions.count);
    VEC_EACH (Function *const, entry, &unit->functions) {
        const Function *function = *entry;
        for (size_t i = 0; function->is_active && i < function->references.count; i++) {
            const Expr *call = function->references.items[i];
            if (call->function)
                reads[function->index] +=
                    call->function->index < function->index ? reads[call->function->index] : INFINITY;
            else if (call->builtin && call->builtin->result == RESULT_TEXEL)
                reads[function->index]++;
        }
    }
    return unit_main(unit) ? reads[unit_main(unit)->index] : 0;
}

double cost_score(Cost cost) {
    return cost.arithmetic + OPERATIONS_IN_A_READ * cost.texture_reads;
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
