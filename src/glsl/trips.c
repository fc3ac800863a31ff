#include "glsl/cost.h"

#include "glsl/loop.h"

#include <math.h>

// A float loop is stepped through this far, since rounding can add or drop a trip, and worked out beyond.
enum { STEPPED_TRIPS = 4096, FOLDED_VARIABLES = 256 };

typedef struct {
    const Assumptions *uniforms;
    size_t budget;
} Folder;

static Value settled_value(const Symbol *symbol, void *context) {
    Folder *folder = context;
    if (symbol_has(symbol, A_UNIFORM))
        return folder->uniforms ? folder->uniforms->value_of(symbol, folder->uniforms->context) : (Value){0};
    if (symbol->writes || !folder->budget)
        return (Value){0};
    folder->budget--;
    return constant_fold(symbol->initializer, &(Assumptions){settled_value, folder});
}

static bool fold(const Expr *expr, const Assumptions *uniforms, double *number) {
    Value value = constant_fold(expr, &(Assumptions){settled_value, &(Folder){uniforms, FOLDED_VARIABLES}});
    *number = value.at[0];
    return value.count == 1 && isfinite(*number);
}

// `in_inner` is set inside a loop or switch of its own, which a `break` would leave instead.
static bool can_leave(const Stmt *statement, bool in_inner) {
    for (; statement; statement = statement->next) {
        Atom keyword = statement->first->atom;
        if (statement->kind == STMT_JUMP && keyword != A_CONTINUE && (keyword != A_BREAK || !in_inner))
            return true;
        if (can_leave(statement->body,
                      in_inner || stmt_is_loop(statement) || statement->kind == STMT_SWITCH) ||
            can_leave(statement->otherwise, in_inner))
            return true;
    }
    return false;
}

static bool holds(Atom test, double index, double bound) {
    double truth = 0;
    return constant_apply(test, TYPE_FLOAT, index, bound, &truth) && truth != 0;
}

// The trips that remain, for an index that passes the test now.
static Trips extrapolate(Atom test, double index, double bound, double step) {
    double steps = step != 0 ? (bound - index) / step : -1;
    bool upward = test == A_LESS || test == A_LESS_EQUAL;
    if (test == A_EQUAL && step != 0)
        return (Trips){.kind = TRIPS_COUNTED, .count = 1};
    if (test == A_NOT_EQUAL ? steps < 0 || steps != floor(steps) : step == 0 || (step > 0) != upward)
        return (Trips){.kind = TRIPS_ENDLESS};
    return (Trips){.kind = TRIPS_COUNTED,
                   .count = test == A_LESS_EQUAL || test == A_GREATER_EQUAL ? floor(steps) + 1 : ceil(steps)};
}

static Trips count_trips(Atom test, BaseType base, double index, double bound, double step) {
    size_t done = 0;
    for (; holds(test, index, bound); done++) {
        double next = index;
        if (base == TYPE_UINT && index + step < 0)
            return (Trips){.kind = test == A_GREATER_EQUAL && bound == 0 ? TRIPS_ENDLESS : TRIPS_UNKNOWN};
        if (base == TYPE_FLOAT && done < STEPPED_TRIPS && constant_apply(A_PLUS, base, index, step, &next) &&
            next != index) {
            index = next;
            continue;
        }
        Trips rest = extrapolate(test, index, bound, base == TYPE_FLOAT && done < STEPPED_TRIPS ? 0 : step);
        if (base == TYPE_UINT && rest.kind == TRIPS_COUNTED && index + rest.count * step < 0)
            rest.kind = TRIPS_ENDLESS;
        rest.count += (double)done;
        return rest;
    }
    return (Trips){.kind = TRIPS_COUNTED, .count = (double)done};
}

static Trips count_loop(const Unit *unit, const Stmt *loop, const Assumptions *uniforms) {
    double truth = 1;
    if (!loop->expr || fold(loop->expr, uniforms, &truth))
        return truth != 0 ? (Trips){.kind = TRIPS_ENDLESS}
                          : (Trips){.kind = TRIPS_COUNTED, .count = loop->kind == STMT_DO};
    CountingLoop parts = loop_parts(unit, loop);
    double start = 0;
    double bound = 0;
    double step = 1;
    if (!parts.bound || !parts.advance || parts.write || !fold(parts.index->initializer, uniforms, &start) ||
        !fold(parts.bound, uniforms, &bound) || (parts.step && !fold(parts.step, uniforms, &step)))
        return (Trips){0};
    Atom op = parts.advance->token->atom;
    return count_trips(loop->expr->token->atom, parts.index->type.base, start, bound,
                       op == A_DECREMENT || op == A_SUBTRACT_ASSIGN ? -step : step);
}

Trips loop_trips(const Unit *unit, const Stmt *loop, const Assumptions *uniforms) {
    Trips trips = count_loop(unit, loop, uniforms);
    trips.may_leave_early = can_leave(loop->body, false);
    return trips;
}
