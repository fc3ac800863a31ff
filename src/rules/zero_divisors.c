#include "rules/lint.h"

#include "effect/property.h"
#include "glsl/constant.h"

#define STRETCH .frag = "uniform Params { vec2 size; };", .body = "color.rg = gl_FragCoord.xy / size;"

const Rule rule_zero_divisor = {
    .name = "zero-divisor",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The shader divides by a uniform whose default is zero",
    .why = "A uniform without a default starts at zero too. Until a material or a script sets it, the result "
           "is infinite or undefined, and differs between devices. A division under a test of the uniform is "
           "not reported.",
    .bad = {.pass = "properties:\n  size: { value: [0, 0] }", STRETCH},
    .good = {.pass = "properties:\n  size: { value: [256, 256] }", STRETCH},
};

// Variables and parameters are followed back this many times for one divisor.
enum { MOST_STEPS = 64 };

typedef struct {
    const StageLint *lint;
    Properties properties;
    size_t steps;
    const Symbol *zero; // a uniform that was read, and has a zero among its defaults
    const Property *zero_property;
} Defaults;

// The expression that a variable or parameter stands for, if it never changes.
static const Expr *source_of(const Unit *unit, const Symbol *symbol) {
    if (symbol->writes)
        return NULL;
    if (symbol->kind != SYMBOL_PARAMETER)
        return symbol->initializer;
    VEC_EACH (Function *const, caller, &unit->functions) {
        VEC_EACH (Expr *const, call, &(*caller)->calls) {
            const Expr *argument = (*call)->a;
            for (size_t i = 0; argument && i < (*call)->function->parameters.count;
                 i++, argument = argument->next)
                if ((*call)->function->parameters.items[i] == symbol)
                    return argument;
        }
    }
    return NULL;
}

static Value uniform_default(Defaults *defaults, const Symbol *uniform) {
    if (!program_material_uniform(defaults->lint->context->program, uniform->name))
        return (Value){0};
    Value value = {.count = uniform->type.rows};
    const Property *owners[COUNT_OF(value.at)] = {0};
    VEC_EACH (const Property, property, &defaults->properties) {
        if (!property->uniform || property->uniform->name->atom != uniform->name)
            continue;
        for (size_t i = 0; i < property->components && property->first_component + i < value.count; i++) {
            owners[property->first_component + i] = property;
            property_default_component(property, i, &value.at[property->first_component + i]);
        }
    }
    for (size_t i = 0; i < value.count && !defaults->zero; i++) {
        if (value.at[i] != 0)
            continue;
        defaults->zero = uniform;
        defaults->zero_property = owners[i];
    }
    return value;
}

static Value default_of(const Symbol *symbol, void *context) {
    Defaults *defaults = context;
    if (symbol_has(symbol, A_UNIFORM))
        return uniform_default(defaults, symbol);
    return ++defaults->steps > MOST_STEPS
               ? (Value){0}
               : constant_fold(source_of(defaults->lint->unit, symbol), &(Assumptions){default_of, defaults});
}

static bool is_zero(Defaults *defaults, const Expr *divisor) {
    defaults->zero = NULL;
    Value value = constant_fold(divisor, &(Assumptions){default_of, defaults});
    for (size_t i = 0; i < value.count; i++)
        if (value.at[i] == 0)
            return defaults->zero != NULL;
    bool is_product = !value.count && divisor->kind == EXPR_BINARY && divisor->token->atom == A_STAR &&
                      ++defaults->steps < MOST_STEPS;
    return is_product && (is_zero(defaults, divisor->a) || is_zero(defaults, divisor->b));
}

static bool depends_on_zero(const Expr *expr, const void *context) {
    Defaults *defaults = (Defaults *)context;
    if (expr->kind != EXPR_NAME || !expr->symbol)
        return false;
    return expr->symbol == defaults->zero ||
           (++defaults->steps < MOST_STEPS &&
            expr_find(source_of(defaults->lint->unit, expr->symbol), depends_on_zero, defaults));
}

// Any test of the uniform that comes before the division, or in another function, may be its guard.
static bool is_guarded(Defaults *defaults, const Expr *division) {
    const Unit *unit = defaults->lint->unit;
    for (const Expr *outer = division->parent; outer; outer = outer->parent)
        if (outer->kind == EXPR_CONDITIONAL && expr_find(outer->a, depends_on_zero, defaults))
            return true;
    VEC_EACH (Stmt *const, entry, &unit->statements) {
        const Stmt *test = *entry;
        if (test->kind != STMT_IF ||
            (division->statement && test->function == division->statement->function &&
             test->expr->last > division->token))
            continue;
        Atom op = test->expr->token->atom;
        bool is_direct = test->expr->kind != EXPR_BINARY || op == A_AND || op == A_OR ||
                         test->expr->a->is_constant || test->expr->b->is_constant;
        defaults->steps = 0;
        if (is_direct && expr_find(test->expr, depends_on_zero, defaults))
            return true;
    }
    return false;
}

static const Expr *divisor_of(const Expr *expr) {
    Atom op = expr->token->atom;
    if (op == A_SLASH || op == A_DIVIDE_ASSIGN || op == A_PERCENT)
        return expr->b;
    return expr->builtin && expr->a && text_equal(token_text(expr->token), "mod") ? expr->a->next : NULL;
}

static void report(const Defaults *defaults, const Expr *divisor) {
    const Property *property = defaults->zero_property;
    const char *name = property ? property->name : atom_text(defaults->zero->name);
    bool has_default = property && property->value;
    Diagnostic *diagnostic =
        diagnose(defaults->lint->diagnostics, &rule_zero_divisor, expr_origin(divisor),
                 has_default ? "this divides by zero while `%s` has its default"
                             : "this divides by zero until something sets `%s`, which has no default",
                 name);
    diagnostic->subject = defaults->zero->name;
    diagnostic_note(diagnostic,
                    has_default ? property->value->origin
                    : property  ? property->key->origin
                                : defaults->zero->token->origin,
                    has_default ? "the default" : "it starts at zero");
    diagnostic_help(diagnostic, "give `%s` a default that is not zero under `properties`", name);
}

void lint_zero_divisors(const StageLint *lint) {
    const Effect *effect = lint->context->effect;
    for (size_t index = 0; effect && index < effect->passes.count; index++) {
        const Pass *pass = &effect->passes.items[index];
        // A pass that takes its values from another is set along with that one.
        if (pass->program != lint->context->program || pass_property_owner(effect, pass) != pass)
            continue;
        Defaults defaults = {.lint = lint};
        Map settled = {0};
        VEC_EACH (Expr *const, expr, &lint->unit->exprs) {
            const Expr *divisor = divisor_of(*expr);
            if (!divisor || divisor->is_constant || !is_users((*expr)->token))
                continue;
            if (!defaults.properties.items)
                defaults.properties = pass_properties(lint->diagnostics->arena, pass);
            defaults.steps = 0;
            if (is_zero(&defaults, divisor) &&
                map_add(lint->diagnostics->arena, &settled, defaults.zero->name) &&
                !is_guarded(&defaults, *expr))
                report(&defaults, divisor);
        }
    }
}
