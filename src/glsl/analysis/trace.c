// An abstract interpreter. It runs `main` of each stage with a Dependence for each component in place of a
// number. Calls are followed into their bodies. Both sides of a branch are run and their variables merged,
// and a loop is a branch that is taken twice. An array has one slot for all its elements, and a struct's
// member one for all instances, so a write to those adds to the slot and does not replace it.
#include "glsl/analysis/trace.h"

#include "glsl/parse/constant.h"

#include <math.h>

// A step is an expression, or a variable that is merged. The engine's largest program takes about 100,000.
enum { MOST_STEPS = 2000000, MOST_DEPTH = 500, WIDTH = 4, MOST_ARGUMENTS = 3 };

typedef struct {
    Dependence at[WIDTH];
} Vector;

typedef VEC(Vector) Slots;

typedef struct {
    Arena *arena, scratch;
    const Map *uniforms;
    const Unit *unit;
    Trace *trace;
    Map inputs;       // from a name's atom to its TracedInput
    Map slot_indices; // from a symbol, or from the atom of a varying or built-in variable
    Slots slots;
    Slots arguments;  // of the calls that are being prepared
    VEC(Slots) saved; // for each depth of branching
    size_t branches;
    Dependence control;   // what decides whether the current statement runs
    Vector *result;       // of the current function
    const Expr *own_call; // the innermost that the author wrote, of the functions that are running
    size_t steps, depth;
} Tracer;

static Vector evaluate(Tracer *tracer, const Expr *expr);
static bool run(Tracer *tracer, const Stmt *statement);

static bool is_exhausted(const Tracer *tracer) {
    return tracer->steps > MOST_STEPS;
}

// Returns false, and gives the trace up, when the work or the stack has grown too large.
static bool descend(Tracer *tracer) {
    if (!is_exhausted(tracer))
        tracer->steps += tracer->depth < MOST_DEPTH ? 1 : (size_t)MOST_STEPS;
    tracer->depth += !is_exhausted(tracer);
    return !is_exhausted(tracer);
}

static Vector spread(Dependence value) {
    return (Vector){{value, value, value, value}};
}

// How many components have a Dependence of their own. Anything but a vector has the same one in all.
static size_t width_of(Type type) {
    if (type.base == TYPE_UNKNOWN)
        return WIDTH;
    return type_is_numeric(type) && type.columns == 1 ? type.rows : 1;
}

static Dependence gather(const Vector *vector, size_t width) {
    Dependence all = dependence_unknown();
    for (size_t i = 0; i < width; i++)
        all = dependence_combine(all, vector->at[i]);
    return all;
}

static Dependence evaluate_whole(Tracer *tracer, const Expr *expr) {
    Vector value = evaluate(tracer, expr);
    return gather(&value, expr ? width_of(expr->type) : 1);
}

// `value`, on a path that `condition` chose.
static Dependence decided_by(Dependence value, Dependence condition) {
    Dependence result = dependence_combine(value, condition);
    result.most = value.is_set ? value.most : INFINITY;
    // A test of the time may be what wraps a coordinate.
    if (!(condition.traits & FROM_TIME))
        result.traits |= value.traits;
    if (!(condition.traits & FROM_PIXEL)) {
        result.form = value.form;
        result.number = value.is_set && !condition.traits ? value.number : NAN;
    }
    return result;
}

static const Origin *origin_of(Tracer *tracer, const Expr *expr) {
    Origin origin = expr_origin(expr);
    return arena_copy(tracer->arena, &origin, sizeof origin);
}

// ---- Variables

static bool is_varying(const Tracer *tracer, const Symbol *symbol) {
    return tracer->unit->stage == STAGE_VERTEX ? symbol_is_output(tracer->unit, symbol)
                                               : symbol_is_input(tracer->unit, symbol);
}

// Valid until another variable is first met.
static Vector *slot_for(Tracer *tracer, const Symbol *symbol, Atom name) {
    uint64_t key =
        symbol && !is_varying(tracer, symbol) ? (uint64_t)(uintptr_t)symbol << 1 : (uint64_t)name << 1 | 1;
    if (!map_get(&tracer->slot_indices, key)) {
        map_put_index(&tracer->scratch, &tracer->slot_indices, key, tracer->slots.count);
        VEC_PUSH(&tracer->scratch, &tracer->slots, (Vector){0});
    }
    return &tracer->slots.items[map_index(&tracer->slot_indices, key)];
}

static InputSet note_input(Tracer *tracer, TracedKind kind, const Expr *mention) {
    enum { MOST_INPUTS = 64 };
    const Symbol *symbol = mention->symbol;
    TracedInput *input = map_get(&tracer->inputs, symbol->name);
    size_t count = tracer->trace->inputs.count;
    if (!input) {
        input = ARENA_NEW(tracer->arena, TracedInput);
        *input = (TracedInput){kind, symbol->name, count < MOST_INPUTS ? (InputSet)1 << count : 0,
                               symbol->token->origin, mention->token->origin};
        map_put(&tracer->scratch, &tracer->inputs, symbol->name, input);
        VEC_PUSH(tracer->arena, &tracer->trace->inputs, input);
    }
    return input->bit;
}

static Vector read_attribute(Tracer *tracer, const Expr *mention) {
    const char *name = token_text(mention->token);
    Dependence value = dependence_unknown();
    value.inputs = note_input(tracer, TRACED_ATTRIBUTE, mention);
    value.traits = FROM_PIXEL | (text_in_list(name, "a_texCoord a_texCoord1") ? FROM_UV | IS_COORDINATE : 0);
    value.most = text_equal(name, "a_color") ? 1 : INFINITY;
    Vector vector = spread(value);
    for (size_t i = 0; i < 2 && text_equal(name, "a_texCoord"); i++) {
        vector.at[i].form = i ? UV_V : UV_U;
        vector.at[i].position_use = &mention->token->origin;
    }
    return vector;
}

static bool is_local_block(const Structure *block) {
    return block && block->is_block && block->token && text_equal(token_text(block->token), "CCLocal");
}

static Vector read_uniform(Tracer *tracer, const Expr *mention) {
    const Symbol *symbol = mention->symbol;
    const char *name = atom_text(symbol->name);
    Dependence value = dependence_unknown();
    if (symbol->type.base == TYPE_OPAQUE) {
        value.sampler = symbol->name;
        note_input(tracer, TRACED_SAMPLER, mention);
    } else if (is_local_block(symbol->block)) {
        value.inputs = note_input(tracer, TRACED_LOCAL, mention);
    } else if (text_in_list(name, "cc_cameraPos cc_matView cc_matViewProj")) {
        value.inputs = note_input(tracer, TRACED_ENGINE, mention);
    } else if (!text_starts_with(name, "cc_")) {
        value.traits = FROM_MATERIAL;
    }
    Vector vector = spread(value);
    if (text_equal(name, "cc_time"))
        vector.at[0].traits = vector.at[2].traits = FROM_TIME | IS_RAMP;
    const Value *known = map_get(tracer->uniforms, symbol->name);
    for (size_t i = 0; known && i < WIDTH; i++) {
        vector.at[i].number = known->at[i < known->count ? i : 0];
        vector.at[i].most = dependence_number(vector.at[i].number).most;
    }
    return vector;
}

static Vector read_variable(Tracer *tracer, const Expr *mention) {
    const Symbol *symbol = mention->symbol;
    if (symbol && (symbol->block || symbol_has(symbol, A_UNIFORM)))
        return read_uniform(tracer, mention);
    if (symbol && tracer->unit->stage == STAGE_VERTEX && symbol_is_input(tracer->unit, symbol))
        return read_attribute(tracer, mention);
    Vector vector = *slot_for(tracer, symbol, mention->token->atom);
    for (Dependence *value = vector.at; value < vector.at + WIDTH; value++) {
        if (!value->is_set)
            *value = dependence_unknown();
        // A finding points at the last place where the author names the UV as it came.
        if ((value->form == UV_U || value->form == UV_V) && !mention->token->origin.source->is_engine)
            value->position_use = &mention->token->origin;
    }
    return vector;
}

static bool is_swizzle(const Expr *expr) {
    return expr->kind == EXPR_FIELD && !expr->symbol;
}

// The component of the operand that a swizzle's `index`th letter names, or -1.
static int swizzled(const Expr *swizzle, size_t index) {
    const char *letters = token_text(swizzle->token);
    return swizzle_index(letters[index < strlen(letters) ? index : 0]);
}

static void store(Tracer *tracer, const Expr *target, const Vector *value, bool replaces) {
    if (!target)
        return;
    if (is_swizzle(target)) {
        Vector whole = evaluate(tracer, target->a);
        for (size_t i = 0; i < WIDTH && i < atom_length(target->token->atom); i++)
            if (swizzled(target, i) >= 0)
                whole.at[swizzled(target, i)] = value->at[i];
        store(tracer, target->a, &whole, replaces);
    } else if (target->kind == EXPR_INDEX) {
        Vector part = target->a->type.array_size ? *value : spread(gather(value, width_of(target->type)));
        store(tracer, target->a, &part, false);
    } else if (target->kind == EXPR_NAME || target->kind == EXPR_FIELD) {
        Vector *slot = slot_for(tracer, target->symbol, target->token->atom);
        replaces &= target->kind == EXPR_NAME;
        for (size_t i = 0; i < WIDTH; i++)
            slot->at[i] = replaces ? value->at[i] : dependence_either(slot->at[i], value->at[i]);
    }
}

// ---- Expressions

static Vector apply_operator(Atom op, const Expr *expr, const Vector *left, const Vector *right) {
    bool is_by_component = expr->a->type.columns <= 1 && expr->b->type.columns <= 1 &&
                           (width_of(expr->type) > 1 || width_of(expr->a->type) == 1);
    if (!is_by_component) {
        Dependence parts[] = {gather(left, width_of(expr->a->type)), gather(right, width_of(expr->b->type))};
        Dependence all = dependence_combine(parts[0], parts[1]);
        // A matrix of the material's both shifts and scales.
        if (op == A_STAR && parts[expr->a->type.columns <= 1].traits == FROM_MATERIAL)
            all.position_use = NULL;
        return spread(all);
    }
    Vector result = spread(dependence_operator(op, left->at[0], right->at[0]));
    for (size_t i = 1; i < width_of(expr->type); i++)
        result.at[i] = dependence_operator(op, left->at[i], right->at[i]);
    // Integer division rounds.
    for (size_t i = 0; op == A_SLASH && expr->type.base != TYPE_FLOAT && i < WIDTH; i++)
        result.at[i].number = NAN;
    return result;
}

static Atom operator_of(Atom assignment) {
    switch (assignment) {
    case A_ADD_ASSIGN: return A_PLUS;
    case A_SUBTRACT_ASSIGN: return A_MINUS;
    case A_MULTIPLY_ASSIGN: return A_STAR;
    case A_DIVIDE_ASSIGN: return A_SLASH;
    default: return assignment;
    }
}

static Vector evaluate_binary(Tracer *tracer, const Expr *expr) {
    Atom op = expr->token->atom;
    Vector left = op == A_ASSIGN ? (Vector){0} : evaluate(tracer, expr->a);
    Vector value = evaluate(tracer, expr->b);
    if (op != A_ASSIGN && op != A_COMMA)
        value = apply_operator(operator_of(op), expr, &left, &value);
    if (expr->kind == EXPR_ASSIGNMENT)
        store(tracer, expr->a, &value, true);
    return value;
}

static Vector evaluate_unary(Tracer *tracer, const Expr *expr) {
    Atom op = expr->token->atom;
    Vector value = evaluate(tracer, expr->a);
    for (size_t i = 0; op != A_PLUS && i < WIDTH; i++)
        value.at[i] = op == A_MINUS ? dependence_operator(A_STAR, value.at[i], dependence_number(-1))
                                    : dependence_combine(value.at[i], dependence_unknown());
    if (op == A_INCREMENT || op == A_DECREMENT)
        store(tracer, expr->a, &value, true);
    return value;
}

// A condition on a uniform is not settled by the material's value, since a script may change that.
static bool is_settled(Dependence condition) {
    return !isnan(condition.number) && !condition.traits;
}

static Vector evaluate_conditional(Tracer *tracer, const Expr *expr) {
    Dependence condition = evaluate(tracer, expr->a).at[0];
    if (is_settled(condition))
        return evaluate(tracer, condition.number != 0 ? expr->b : expr->c);
    Vector first = evaluate(tracer, expr->b);
    Vector second = evaluate(tracer, expr->c);
    for (size_t i = 0; i < WIDTH; i++)
        first.at[i] = decided_by(dependence_either(first.at[i], second.at[i]), condition);
    return first;
}

static Vector evaluate_swizzle(Tracer *tracer, const Expr *expr) {
    Vector whole = evaluate(tracer, expr->a);
    Vector part = spread(dependence_unknown());
    for (size_t i = 0; i < WIDTH; i++)
        if (swizzled(expr, i) >= 0)
            part.at[i] = whole.at[swizzled(expr, i)];
    return part;
}

static Vector evaluate_index(Tracer *tracer, const Expr *expr) {
    Vector whole = evaluate(tracer, expr->a);
    Dependence index = evaluate(tracer, expr->b).at[0];
    if (!expr->a->type.array_size && is_settled(index) && index.number >= 0 && index.number < WIDTH)
        return spread(whole.at[(size_t)index.number]);
    if (!expr->a->type.array_size)
        return spread(dependence_combine(gather(&whole, width_of(expr->a->type)), index));
    for (size_t i = 0; index.traits && i < WIDTH; i++)
        whole.at[i] = decided_by(whole.at[i], index);
    return whole;
}

static Vector construct_aggregate(Tracer *tracer, const Expr *expr) {
    const Structure *structure = expr->type.array_size ? NULL : expr->type.structure;
    Vector all = {0};
    size_t position = 0;
    for (const Expr *argument = expr->a; argument; argument = argument->next, position++) {
        Vector value = evaluate(tracer, argument);
        Vector *into = structure && position < structure->members.count
                           ? slot_for(tracer, structure->members.items[position], A_NONE)
                           : &all;
        for (size_t i = 0; i < WIDTH; i++)
            into->at[i] = dependence_either(into->at[i], value.at[i]);
    }
    return expr->type.columns > 1 ? spread(gather(&all, WIDTH)) : all;
}

static Vector construct(Tracer *tracer, const Expr *expr) {
    if (!type_is_numeric(expr->type) || expr->type.columns > 1 || expr->type.array_size)
        return construct_aggregate(tracer, expr);
    Vector result = spread(dependence_unknown());
    size_t filled = 0;
    for (const Expr *argument = expr->a; argument; argument = argument->next) {
        Vector value = evaluate(tracer, argument);
        for (size_t i = 0; i < width_of(argument->type) && filled < WIDTH; i++)
            result.at[filled++] = expr->type.base == TYPE_FLOAT
                                      ? value.at[i]
                                      : dependence_combine(value.at[i], dependence_unknown());
    }
    return filled == 1 || expr->type.rows == 1 ? spread(result.at[0]) : result;
}

static Vector read_texture(Tracer *tracer, const Expr *call) {
    Atom name = evaluate(tracer, call->a).at[0].sampler;
    const TracedInput *sampler = map_get(&tracer->inputs, name);
    const Expr *where = call->a ? call->a->next : NULL;
    Vector place = evaluate(tracer, where);
    Dependence texel = gather(&place, where ? width_of(where->type) : 1);
    texel.traits |= FROM_PIXEL;
    texel.most = 1;
    if (!sampler)
        return spread(texel);
    const Expr *shown = call->token->origin.source->is_engine && tracer->own_call ? tracer->own_call : call;
    VEC_PUSH(tracer->arena, &tracer->trace->reads,
             (TextureRead){sampler, expr_origin(shown), {place.at[0], place.at[1]}});
    texel.inputs |= sampler->bit;
    if (text_equal(atom_text(sampler->name), SPRITE_TEXTURE) && texel.position_use) {
        if ((place.at[0].form != UV_U || place.at[1].form != UV_V) && !texel.displaced_read)
            texel.displaced_read =
                call->token->origin.source->is_engine ? texel.position_use : origin_of(tracer, call);
        texel.position_use = NULL;
    }
    Vector result = spread(texel);
    result.at[3].alphas |= sampler->bit;
    return result;
}

static Vector call_builtin(Tracer *tracer, const Expr *call) {
    const char *name = token_text(call->token);
    if (call->builtin && call->builtin->result == RESULT_TEXEL)
        return read_texture(tracer, call);
    if (!call->builtin || call->builtin->result == RESULT_UNKNOWN || call->builtin->result == RESULT_SIZE ||
        call->builtin->result == RESULT_TRANSPOSED || call->builtin->result == RESULT_SCALAR ||
        text_in_list(name, "cross normalize faceforward reflect refract")) {
        Dependence all = dependence_unknown();
        for (const Expr *argument = call->a; argument; argument = argument->next)
            all = dependence_combine(all, evaluate_whole(tracer, argument));
        return spread(all);
    }
    Dependence arguments[WIDTH][MOST_ARGUMENTS] = {0};
    size_t count = 0;
    for (const Expr *argument = call->a; argument && count < MOST_ARGUMENTS;
         argument = argument->next, count++) {
        Vector value = evaluate(tracer, argument);
        for (size_t i = 0; i < WIDTH; i++)
            arguments[i][count] = value.at[i];
    }
    Vector result = spread(dependence_function(name, arguments[0], count));
    for (size_t i = 1; i < width_of(call->type); i++)
        result.at[i] = dependence_function(name, arguments[i], count);
    return result;
}

static Vector run_function(Tracer *tracer, const Function *function) {
    Vector result = {0};
    Vector *callers = tracer->result;
    tracer->result = &result;
    run(tracer, function->body);
    tracer->result = callers;
    return result;
}

static Vector call_function(Tracer *tracer, const Expr *call) {
    const Symbols *parameters = &call->function->parameters;
    // An argument may call the same function, so all are worked out before any parameter is set.
    size_t count = 0;
    for (const Expr *argument = call->a; argument && count < parameters->count; argument = argument->next) {
        Vector value = evaluate(tracer, argument);
        VEC_PUSH(&tracer->scratch, &tracer->arguments,
                 symbol_has(parameters->items[count], A_OUT) ? (Vector){0} : value);
        count++;
    }
    for (size_t i = count; i--;)
        *slot_for(tracer, parameters->items[i], A_NONE) = tracer->arguments.items[--tracer->arguments.count];
    const Expr *outer = tracer->own_call;
    tracer->own_call = call->token->origin.source->is_engine ? outer : call;
    Vector result = run_function(tracer, call->function);
    tracer->own_call = outer;
    const Expr *argument = call->a;
    for (size_t i = 0; i < count; i++, argument = argument->next) {
        if (!symbol_has(parameters->items[i], A_OUT) && !symbol_has(parameters->items[i], A_INOUT))
            continue;
        Vector value = *slot_for(tracer, parameters->items[i], A_NONE);
        store(tracer, argument, &value, true);
    }
    return result.at[0].is_set ? result : spread(dependence_unknown());
}

static Vector evaluate_kind(Tracer *tracer, const Expr *expr) {
    double number = NAN;
    switch (expr->kind) {
    case EXPR_LITERAL: return spread(dependence_number(constant_scalar(expr, &number) ? number : NAN));
    case EXPR_NAME: return read_variable(tracer, expr);
    case EXPR_PREFIX:
    case EXPR_POSTFIX: return evaluate_unary(tracer, expr);
    case EXPR_BINARY:
    case EXPR_ASSIGNMENT: return evaluate_binary(tracer, expr);
    case EXPR_CONDITIONAL: return evaluate_conditional(tracer, expr);
    case EXPR_INDEX: return evaluate_index(tracer, expr);
    case EXPR_CALL: return expr->function ? call_function(tracer, expr) : call_builtin(tracer, expr);
    case EXPR_CONSTRUCTOR: return construct(tracer, expr);
    case EXPR_FIELD:
        if (is_swizzle(expr))
            return evaluate_swizzle(tracer, expr);
        evaluate(tracer, expr->a);
        return read_variable(tracer, expr);
    default: return spread(dependence_unknown());
    }
}

static Vector evaluate(Tracer *tracer, const Expr *expr) {
    if (!expr || !descend(tracer))
        return spread(dependence_unknown());
    Vector value = evaluate_kind(tracer, expr);
    tracer->depth--;
    return value;
}

// ---- Statements

static void merge_slot(Vector *slot, const Vector *other, Dependence condition) {
    for (size_t i = 0; i < WIDTH; i++)
        if (!dependence_equal(&slot->at[i], &other->at[i]))
            slot->at[i] = decided_by(dependence_either(slot->at[i], other->at[i]), condition);
}

// Runs `first`, then `step`, and `second` from the same start. Returns whether both leave the function.
static bool branch(Tracer *tracer, Dependence condition, const Stmt *first, const Expr *step,
                   const Stmt *second) {
    if (tracer->branches == tracer->saved.count)
        VEC_PUSH(&tracer->scratch, &tracer->saved, (Slots){0});
    size_t level = tracer->branches++;
    Slots other = tracer->saved.items[level];
    other.count = 0;
    VEC_EACH (const Vector, slot, &tracer->slots)
        VEC_PUSH(&tracer->scratch, &other, *slot);
    Dependence outer = tracer->control;
    tracer->control = dependence_combine(outer, condition);

    bool leaves = run(tracer, first);
    evaluate(tracer, step);
    for (size_t i = 0; i < other.count; i++) {
        Vector before = other.items[i];
        other.items[i] = tracer->slots.items[i];
        tracer->slots.items[i] = before;
    }
    leaves &= run(tracer, second);
    for (size_t i = 0; i < other.count; i++)
        merge_slot(&tracer->slots.items[i], &other.items[i], condition);

    tracer->steps += other.count;
    tracer->control = outer;
    tracer->saved.items[level] = other;
    tracer->branches--;
    return leaves;
}

static bool run_if(Tracer *tracer, const Stmt *statement) {
    Dependence condition = evaluate(tracer, statement->expr).at[0];
    if (is_settled(condition))
        return run(tracer, condition.number != 0 ? statement->body : statement->otherwise);
    return branch(tracer, condition, statement->body, NULL, statement->otherwise);
}

static bool run_jump(Tracer *tracer, const Stmt *statement) {
    if (statement->first->atom == A_DISCARD)
        tracer->trace->discard = dependence_combine(tracer->trace->discard, tracer->control);
    if (statement->first->atom != A_RETURN)
        return false;
    Vector value = evaluate(tracer, statement->expr);
    bool is_decided = tracer->result->at[0].is_set || statement->depth > 1;
    for (size_t i = 0; i < WIDTH; i++)
        tracer->result->at[i] = dependence_either(
            tracer->result->at[i], is_decided ? decided_by(value.at[i], tracer->control) : value.at[i]);
    return true;
}

static void declare(Tracer *tracer, const Symbol *symbol) {
    Vector value = symbol->initializer ? evaluate(tracer, symbol->initializer) : (Vector){0};
    *slot_for(tracer, symbol, symbol->name) = value;
}

static bool run_kind(Tracer *tracer, const Stmt *statement) {
    switch (statement->kind) {
    case STMT_BLOCK:
        // Each label of a `switch` is a way in, so a `return` there does not end the block.
        for (const Stmt *inner = statement->body; inner; inner = inner->next)
            if (run(tracer, inner) && !(statement->parent && statement->parent->kind == STMT_SWITCH))
                return true;
        return false;
    case STMT_DECLARATION:
        VEC_EACH (Symbol *const, symbol, &statement->declared)
            declare(tracer, *symbol);
        return false;
    case STMT_IF: return run_if(tracer, statement);
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO:
    case STMT_SWITCH:
        run(tracer, statement->init);
        for (int pass = 0; pass < 2; pass++)
            branch(tracer, evaluate_whole(tracer, statement->expr), statement->body, statement->step, NULL);
        return false;
    case STMT_JUMP: return run_jump(tracer, statement);
    default: evaluate(tracer, statement->expr); return false;
    }
}

// Returns whether every path through the statement leaves the function.
static bool run(Tracer *tracer, const Stmt *statement) {
    if (!statement || !descend(tracer))
        return false;
    bool leaves = run_kind(tracer, statement);
    tracer->depth--;
    return leaves;
}

// Returns the stage's first output.
static const Symbol *run_stage(Tracer *tracer, const Unit *unit) {
    const Symbol *output = NULL;
    tracer->unit = unit;
    VEC_EACH (Symbol *const, symbol, &unit->symbols) {
        if ((*symbol)->kind == SYMBOL_GLOBAL && (*symbol)->initializer)
            declare(tracer, *symbol);
        if (!output && symbol_is_output(unit, *symbol))
            output = *symbol;
    }
    VEC_EACH (Structure *const, structure, &unit->structures)
        if (is_local_block(*structure))
            tracer->trace->local_block = (*structure)->token->origin;
    if (unit_main(unit))
        run_function(tracer, unit_main(unit));
    return output;
}

const Trace *trace_program(Arena *arena, const Unit *vertex, const Unit *fragment, const Map *uniforms) {
    Trace *trace = ARENA_NEW(arena, Trace);
    Tracer tracer = {.arena = arena, .uniforms = uniforms, .trace = trace};
    run_stage(&tracer, vertex);
    trace->position = gather(slot_for(&tracer, NULL, atom_of("gl_Position")), WIDTH);
    const Symbol *output = run_stage(&tracer, fragment);
    const Vector *pixel = slot_for(&tracer, output, atom_of("gl_FragColor"));
    trace->colour = gather(pixel, 3);
    trace->colour.most = fmax(pixel->at[0].most, fmax(pixel->at[1].most, pixel->at[2].most));
    trace->alpha = pixel->at[3].is_set ? pixel->at[3] : dependence_unknown();
    trace->picture = dependence_combine(gather(pixel, WIDTH), trace->discard);
    arena_release(&tracer.scratch);
    return is_exhausted(&tracer) ? NULL : trace;
}

const TracedInput *trace_input(const Trace *trace, const char *name, InputSet among) {
    VEC_EACH (const TracedInput *const, input, &trace->inputs)
        if (((*input)->bit & among) && text_equal(atom_text((*input)->name), name))
            return *input;
    return NULL;
}
