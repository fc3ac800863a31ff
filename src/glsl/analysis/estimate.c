// An abstract interpreter over intervals. It runs each function's expressions once, in order, as if every
// branch were taken and every loop ran once, and enters a called function with its arguments' estimates.
// Functions are started from the last, so one that has a caller is seen with real arguments.
#include "glsl/analysis/estimate.h"

#include "glsl/parse/constant.h"

#include <math.h>

// Calls can double the work at each level. Past these, a call's result is unknown.
enum { DEEPEST_CALL = 8, MOST_STEPS = 100000 };

typedef struct {
    Arena *arena;
    const Unit *unit;
    const EstimateVisitor *visitor;
    Map variables;
    bool *entered; // for each function
    size_t depth, steps;
} Interpreter;

static Estimate evaluate(Interpreter *interpreter, const Expr *expr);

double estimate_magnitude(Estimate estimate) {
    return fmax(fabs(estimate.low), fabs(estimate.high));
}

Estimate estimate_of_value(Value value, Components components) {
    Estimate estimate = {.low = INFINITY, .high = -INFINITY, .is_uniform = true};
    for (size_t i = 0; i < value.count; i++) {
        if (components >> i & 1) {
            estimate.low = fmin(estimate.low, value.at[i]);
            estimate.high = fmax(estimate.high, value.at[i]);
        }
    }
    return estimate.low <= estimate.high ? estimate : (Estimate){.is_uniform = true};
}

// A value in the given range that comes from both operands.
static Estimate combine(Estimate left, Estimate right, double low, double high) {
    return (Estimate){.low = low,
                      .high = high,
                      .is_uniform = left.is_uniform && right.is_uniform,
                      .grows = left.grows || right.grows,
                      .texel = left.texel ? left.texel : right.texel,
                      .channels = left.texel == right.texel ? left.channels | right.channels
                                  : left.texel              ? left.channels
                                                            : right.channels};
}

static Estimate join(Estimate left, Estimate right) {
    return combine(left, right, fmin(left.low, right.low), fmax(left.high, right.high));
}

// Two large values often cancel, as in `p - floor(p)`.
Estimate estimate_difference(Estimate left, Estimate right) {
    Estimate result = left.is_uniform || right.is_uniform
                          ? combine(left, right, left.low - right.high, left.high - right.low)
                          : combine(left, right, 0, 0);
    result.grows = left.grows != right.grows;
    return result;
}

static Estimate product(Estimate left, Estimate right) {
    double ends[] = {left.low * right.low, left.low * right.high, left.high * right.low,
                     left.high * right.high};
    return combine(left, right, fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                   fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3])));
}

// Only a constant divisor is trusted: a script often replaces a uniform's default with the real size.
static Estimate quotient(Estimate left, Estimate right, bool is_constant) {
    bool is_known = is_constant && right.low * right.high > 0;
    Estimate result = product(left, (Estimate){.low = is_known ? 1 / right.high : 0,
                                               .high = is_known ? 1 / right.low : 0,
                                               .is_uniform = right.is_uniform});
    result.grows &= !right.grows;
    return result;
}

// For a binary operator, or the assignment that includes it.
static Estimate apply_operator(const Expr *expr, Estimate left, Estimate right) {
    switch (expr->token->atom) {
    case A_PLUS:
    case A_ADD_ASSIGN: return combine(left, right, left.low + right.low, left.high + right.high);
    case A_MINUS:
    case A_SUBTRACT_ASSIGN: return estimate_difference(left, right);
    case A_STAR:
    case A_MULTIPLY_ASSIGN: return product(left, right);
    case A_SLASH:
    case A_DIVIDE_ASSIGN: return quotient(left, right, expr->b->is_constant);
    case A_ASSIGN:
    case A_COMMA: return right;
    default: return (Estimate){0};
    }
}

static Estimate apply_builtin(const Expr *call, Estimate first, Estimate second) {
    const char *name = token_text(call->token);
    bool is_uniform = first.is_uniform && second.is_uniform;
    if (call->builtin->result == RESULT_TEXEL)
        return (Estimate){.high = 1, .texel = call, .channels = ALL_COMPONENTS};
    if (text_in_list(name, "abs ceil floor round trunc length"))
        return first;
    if (text_in_list(name, "max mix"))
        return join(first, second);
    if (text_equal(name, "distance"))
        return estimate_difference(first, second);
    if (text_equal(name, "dot"))
        return product(first, second);
    if (text_equal(name, "mod"))
        return (Estimate){.high = fmin(estimate_magnitude(first), second.high), .is_uniform = is_uniform};
    if (text_in_list(name, "sin cos normalize"))
        return (Estimate){.low = -1, .high = 1, .is_uniform = is_uniform};
    return (Estimate){.high = text_equal(name, "fract"),
                      .is_uniform = is_uniform && !(call->a && call->a->next)};
}

static void store(Interpreter *interpreter, const Symbol *variable, const Expr *source, Estimate value) {
    interpreter->visitor->on_store(interpreter->visitor->context, variable, source, &value);
    Estimate *kept = map_get(&interpreter->variables, (uintptr_t)variable);
    if (!kept) {
        kept = ARENA_NEW(interpreter->arena, Estimate);
        map_put(interpreter->arena, &interpreter->variables, (uintptr_t)variable, kept);
    }
    *kept = value;
}

static Estimate load(const Interpreter *interpreter, const Expr *name) {
    const Estimate *kept = map_get(&interpreter->variables, (uintptr_t)name->symbol);
    if (kept)
        return *kept;
    bool is_input = !name->symbol || symbol_has(name->symbol, A_UNIFORM) ||
                    symbol_is_input(interpreter->unit, name->symbol);
    return is_input ? interpreter->visitor->of_input(interpreter->visitor->context, name) : (Estimate){0};
}

static const Symbol *variable_initialized_by(const Expr *expr) {
    VEC_EACH (Symbol *const, variable, &expr->statement->declared)
        if ((*variable)->initializer == expr)
            return *variable;
    return NULL;
}

static Estimate run_function(Interpreter *interpreter, const Function *function) {
    interpreter->entered[function->index] = true;
    interpreter->depth++;
    Estimate result = {0};
    for (size_t i = function->first_expr; i < function->end_expr; i++) {
        const Expr *expr = interpreter->unit->exprs.items[i];
        if (expr->parent || !expr->statement)
            continue;
        Estimate value = evaluate(interpreter, expr);
        const Symbol *variable = variable_initialized_by(expr);
        if (variable) {
            store(interpreter, variable, expr, value);
        } else if (expr->statement->first->atom == A_RETURN) {
            interpreter->visitor->on_return(interpreter->visitor->context, function, value);
            result = value;
        }
    }
    interpreter->depth--;
    return result;
}

static bool is_followed(const Function *function) {
    return function->body && !function->token->origin.source->is_engine;
}

static Estimate evaluate_user_call(Interpreter *interpreter, const Expr *call) {
    const Function *function = call->function;
    bool enters =
        is_followed(function) && interpreter->depth < DEEPEST_CALL && interpreter->steps < MOST_STEPS;
    const Expr *argument = call->a;
    for (size_t i = 0; argument && i < function->parameters.count; i++, argument = argument->next) {
        Estimate value = evaluate(interpreter, argument);
        if (enters && !symbol_has(function->parameters.items[i], A_OUT))
            store(interpreter, function->parameters.items[i], argument, value);
    }
    Estimate result = enters ? run_function(interpreter, function) : (Estimate){0};
    argument = call->a;
    for (size_t i = 0; argument && i < function->parameters.count; i++, argument = argument->next) {
        // The parameter's range may be that of only one path, but a texel in it is one on some path.
        const Estimate *last =
            enters ? map_get(&interpreter->variables, (uintptr_t)function->parameters.items[i]) : NULL;
        if (argument->is_written && argument->symbol)
            store(interpreter, argument->symbol, argument,
                  last ? (Estimate){.texel = last->texel, .channels = last->channels} : (Estimate){0});
    }
    return result;
}

static Estimate evaluate_builtin_call(Interpreter *interpreter, const Expr *call) {
    Estimate operands[2] = {{0}, {.is_uniform = true}};
    size_t count = 0;
    for (const Expr *argument = call->a; argument; argument = argument->next, count++) {
        Estimate value = evaluate(interpreter, argument);
        if (count < COUNT_OF(operands))
            operands[count] = value;
    }
    if (!call->builtin)
        return (Estimate){0};
    interpreter->visitor->on_operation(interpreter->visitor->context, call, operands[0], operands[1]);
    // The texel in `mix(low, high, texel)` is left behind: that is how 8 bits of an image become a position.
    return apply_builtin(call, operands[0], operands[1]);
}

static Estimate evaluate_operator(Interpreter *interpreter, const Expr *expr) {
    Estimate left = evaluate(interpreter, expr->a);
    Estimate right = evaluate(interpreter, expr->b);
    interpreter->visitor->on_operation(interpreter->visitor->context, expr, left, right);
    Estimate result = apply_operator(expr, left, right);
    const Expr *target = expr->kind == EXPR_ASSIGNMENT ? expr_root(expr->a) : NULL;
    if (!target || !target->symbol)
        return result;
    Estimate whole = result;
    if (mentioned_components(target) != all_components(target->type)) {
        // One range serves all the components, so it cannot show that one of them was made smaller.
        Estimate rest = load(interpreter, target);
        whole = combine(result, rest, result.low, result.high);
        whole.grows = result.grows;
    }
    store(interpreter, target->symbol, expr->b, whole);
    return result;
}

static Estimate evaluate_part(Interpreter *interpreter, const Expr *part) {
    Estimate whole = evaluate(interpreter, part->a);
    if (part->b)
        evaluate(interpreter, part->b);
    bool is_vector = type_is_numeric(part->a->type) && !part->a->type.array_size;
    if (is_vector && whole.channels == ALL_COMPONENTS)
        whole.channels = part->kind == EXPR_FIELD ? swizzle_components(token_text(part->token)) : 1;
    else if (is_vector && part->type.rows == 1)
        whole.channels &= 0U - whole.channels;
    return whole;
}

static Estimate evaluate(Interpreter *interpreter, const Expr *expr) {
    interpreter->steps++;
    if (expr->is_constant)
        return estimate_of_value(constant_fold(expr, NULL), ALL_COMPONENTS);
    switch (expr->kind) {
    case EXPR_NAME: return load(interpreter, expr);
    case EXPR_BINARY:
    case EXPR_ASSIGNMENT: return evaluate_operator(interpreter, expr);
    case EXPR_INDEX:
    case EXPR_FIELD: return evaluate_part(interpreter, expr);
    case EXPR_CALL:
        return expr->function ? evaluate_user_call(interpreter, expr)
                              : evaluate_builtin_call(interpreter, expr);
    case EXPR_CONDITIONAL: {
        evaluate(interpreter, expr->a);
        Estimate taken = evaluate(interpreter, expr->b);
        return join(taken, evaluate(interpreter, expr->c));
    }
    default: break;
    }
    Estimate result = expr->a ? evaluate(interpreter, expr->a) : (Estimate){0};
    for (const Expr *operand = expr->a ? expr->a->next : NULL; operand; operand = operand->next)
        result = join(result, evaluate(interpreter, operand));
    // The columns of such a matrix are directions, like a normal and its tangents.
    result.texel = expr->type.columns == 3 ? NULL : result.texel;
    return expr->token->atom == A_MINUS ? estimate_difference((Estimate){.is_uniform = true}, result)
                                        : result;
}

Map estimate_values(Arena *arena, const Unit *unit, const EstimateVisitor *visitor) {
    Interpreter interpreter = {.arena = arena,
                               .unit = unit,
                               .visitor = visitor,
                               .entered = ARENA_ARRAY(arena, bool, unit->functions.count)};
    for (size_t i = unit->functions.count; i-- > 0;)
        if (is_followed(unit->functions.items[i]) && !interpreter.entered[i])
            run_function(&interpreter, unit->functions.items[i]);
    return interpreter.variables;
}
