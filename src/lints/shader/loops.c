// Lints for loops that never end or never run, and for more texture reads than the budget allows.
#include "lints/lint.h"

#include "glsl/analysis/cost.h"

enum { DEFAULT_TEXTURE_READ_BUDGET = 256 };

const Rule rule_endless_loop = {
    .name = "endless-loop",
    .phase = PHASE_LINT,
    .summary = "A loop never ends",
    .why = "Its index moves in the wrong direction, does not change or skips its bound, and there is no "
           "`break`. The "
           "browser loses its context, or the phone hangs.",
    .bad = {.body = "for (float x = 0.0; x < 4.0; x--) color *= 0.9;"},
    .good = {.body = "for (float x = 0.0; x < 4.0; x++) color *= 0.9;"},
};

const Rule rule_loop_never_runs = {
    .name = "loop-never-runs",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A loop's condition is false from the start",
    .why = "Usually the comparison is reversed. A count that differs between variants may be zero "
           "in some, and is not reported.",
    .bad = {.body = "for (int i = 0; i > 4; i++) color *= 0.9;"},
    .good = {.body = "for (int i = 0; i < 4; i++) color *= 0.9;"},
};

const Rule rule_too_many_texture_reads = {
    .name = "too-many-texture-reads",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "One pixel takes more texture reads than the budget",
    .why = "Reads are counted through nested loops and calls, as if no loop were left early. The budget is "
           "256 unless `--max-texture-reads` sets it. A blur of radius r needs (2r+1)^2 reads in one pass, "
           "but only 2(2r+1) in two.",
    .bad = {.frag = "uniform sampler2D image;",
            .body = "for (float y = -10.0; y <= 10.0; y++)\n  for (float x = -10.0; x <= 10.0; x++)\n    "
                    "color += texture(image, v_uv + vec2(x, y) / 256.0);"},
    .good = {.frag = "uniform sampler2D image;",
             .body = "for (float x = -10.0; x <= 10.0; x++)\n  color += texture(image, v_uv + vec2(x, 0.0) / "
                     "256.0);"},
};

const Rule rule_too_much_arithmetic = {
    .name = "too-much-arithmetic",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "One pixel takes more arithmetic than the budget",
    .why =
        "Operations are counted through loops and calls, as `ccfx inspect` counts them. There is no budget "
        "unless `--max-arithmetic` or `budgets` in `ccfx.yaml` sets one.",
    .flags = "--max-arithmetic 500",
    .bad = {.body = "for (int i = 0; i < 64; i++) color = sin(color * 3.0);"},
    .good = {.body = "for (int i = 0; i < 8; i++) color = sin(color * 3.0);"},
};

enum { MOST_NAMES_FOLLOWED = 64 };

typedef struct {
    const Map *choices; // the words that the stage defines or declares more than once
    size_t *names_left;
} ChoiceSearch;

// Under different conditionals, as a rule.
static Map redefined_names(const StageLint *lint) {
    Arena *arena = lint->diagnostics->arena;
    const Program *program = lint->context->program;
    TokenSpan code = program ? program->stages[lint->unit->stage]->code : (TokenSpan){0};
    Map defined = {0};
    Map redefined = {0};
    for (size_t i = 2; i < code.count; i++) {
        bool defines = code.items[i - 1].atom == A_DEFINE || code.items[i - 2].atom == A_CONST;
        if (defines && !map_add(arena, &defined, code.items[i].atom))
            map_add(arena, &redefined, code.items[i].atom);
    }
    return redefined;
}

static bool differs_between_variants(const Expr *expr, const void *context) {
    const ChoiceSearch *search = context;
    Origin origin = expr->token->origin;
    // The value of a material's macro has the macro's name for its origin.
    if (expr->token->kind == TOKEN_NUMBER && is_letter(origin.source->text[origin.offset]))
        return true;
    for (const Trail *trail = origin.trail; trail; trail = trail->at.trail)
        if (trail->kind == TRAIL_MACRO && map_get(search->choices, trail->name))
            return true;
    if (expr->kind != EXPR_NAME || !expr->symbol || !*search->names_left)
        return false;
    --*search->names_left;
    return map_get(search->choices, expr->symbol->name) ||
           expr_find(expr->symbol->initializer, differs_between_variants, search);
}

// A count that a macro chooses may be meant to be zero.
static bool is_switched_off(const LoopCost *loop, const Map *choices) {
    size_t names_left = MOST_NAMES_FOLLOWED;
    return !loop->trips.moves_away &&
           expr_find(loop->loop->expr, differs_between_variants, &(ChoiceSearch){choices, &names_left});
}

static void report_endless(const StageLint *lint, const Stmt *loop, const Trips *trips) {
    Diagnostic *diagnostic =
        diagnose(lint->diagnostics, &rule_endless_loop,
                 loop->expr ? expr_origin(loop->expr) : loop->first->origin, "this loop never ends");
    if (!trips->advance) {
        diagnostic_help(diagnostic, "nothing in the loop changes its condition or ends it");
        return;
    }
    const char *index = atom_text(trips->index->name);
    diagnostic_note(diagnostic, expr_origin(trips->advance), "this step never makes the condition false");
    if (trips->moves_away)
        diagnostic_help(diagnostic, "`%s` moves away from its bound; reverse the step or the comparison",
                        index);
    else if (trips->step != 0 && loop->expr && loop->expr->token->atom == A_NOT_EQUAL)
        diagnostic_help(diagnostic, "`%s` is never exactly its bound; compare with `<` or `>`", index);
    else
        diagnostic_help(diagnostic, "`%s` stops changing, or overflows, before it passes its bound", index);
}

static bool never_runs(const LoopCost *loop) {
    return loop->trips.kind == TRIPS_COUNTED && loop->trips.count == 0;
}

static void check_trips(const StageLint *lint, const StageCost *cost) {
    Map choices = {0};
    bool has_choices = false;
    VEC_EACH (const LoopCost, loop, &cost->loops) {
        if (loop->trips.kind == TRIPS_ENDLESS && !loop->trips.may_leave_early)
            report_endless(lint, loop->loop, &loop->trips);
        if (!never_runs(loop) || !is_users(loop->loop->first))
            continue;
        choices = has_choices ? choices : redefined_names(lint);
        has_choices = true;
        if (!is_switched_off(loop, &choices))
            diagnostic_help(diagnose(lint->diagnostics, &rule_loop_never_runs, expr_origin(loop->loop->expr),
                                     "this loop never runs: its condition is false from the start"),
                            loop->trips.moves_away ? "reverse the comparison"
                                                   : "check its start and its bound");
    }
}

static size_t read_budget(const StageLint *lint) {
    return lint->context->texture_read_budget ? lint->context->texture_read_budget
                                              : DEFAULT_TEXTURE_READ_BUDGET;
}

static void check_texture_reads(const StageLint *lint, const StageCost *cost) {
    Arena *arena = lint->diagnostics->arena;
    size_t budget = read_budget(lint);
    if (cost->total.texture_reads <= (double)budget)
        return;
    const LoopCost *worst = NULL;
    VEC_EACH (const LoopCost, loop, &cost->loops)
        if (loop->cost.texture_reads > 0 && (!worst || loop->cost.texture_reads >= worst->cost.texture_reads))
            worst = loop;
    const Token *place = worst ? worst->loop->first : unit_main(lint->unit)->token;
    const char *total = count_text(arena, cost->total.texture_reads);
    Diagnostic *diagnostic =
        worst && worst->cost.texture_reads < cost->total.texture_reads
            ? diagnose(lint->diagnostics, &rule_too_many_texture_reads, place->origin,
                       "this loop makes %s of the %s texture reads for each pixel; the budget is %zu",
                       count_text(arena, worst->cost.texture_reads), total, budget)
            : diagnose(lint->diagnostics, &rule_too_many_texture_reads, place->origin,
                       "this makes %s texture reads for each pixel; the budget is %zu", total, budget);
    diagnostic_help(diagnostic, "take fewer samples, or split a blur into a horizontal and a vertical pass");
}

static void check_arithmetic(const StageLint *lint) {
    Arena *arena = lint->diagnostics->arena;
    size_t budget = lint->context->arithmetic_budget;
    StageCost cost = stage_cost_with_arithmetic(arena, lint->unit);
    if (cost.total.arithmetic <= (double)budget)
        return;
    const LoopCost *worst = NULL;
    VEC_EACH (const LoopCost, loop, &cost.loops)
        if (is_users(loop->loop->first) && 2 * loop->cost.arithmetic > cost.total.arithmetic)
            worst = !worst || loop->cost.arithmetic >= worst->cost.arithmetic ? loop : worst;
    const Program *program = lint->context->program;
    Origin place = worst     ? worst->loop->first->origin
                   : program ? program->stages[STAGE_FRAGMENT]->origin
                             : unit_main(lint->unit)->token->origin;
    diagnostic_help(diagnose(lint->diagnostics, &rule_too_much_arithmetic, place,
                             "this stage makes %s arithmetic operations for each pixel; the budget is %zu",
                             count_text(arena, cost.total.arithmetic), budget),
                    "%s, or move work to the vertex stage or into a texture",
                    worst ? "most are in this loop; shorten it" : "turn off a feature");
}

static bool has_own_loop(const StageLint *lint) {
    VEC_EACH (const Item *const, item, &lint->own_items)
        for (size_t i = (*item)->statements.first; i < (*item)->statements.end; i++)
            if (stmt_is_loop(lint->unit->statements.items[i]))
                return true;
    return false;
}

// A finding about a loop of the engine's is dropped, so most stages need not be measured.
static bool is_worth_measuring(const StageLint *lint) {
    return has_own_loop(lint) ||
           (lint->unit->stage == STAGE_FRAGMENT &&
            texture_reads_without_loops(lint->diagnostics->arena, lint->unit) > (double)read_budget(lint));
}

static void check_loops(const StageLint *lint) {
    if (is_worth_measuring(lint)) {
        StageCost cost = stage_cost(lint->diagnostics->arena, lint->unit, NULL);
        check_trips(lint, &cost);
        if (lint->unit->stage == STAGE_FRAGMENT)
            check_texture_reads(lint, &cost);
    }
    if (lint->unit->stage == STAGE_FRAGMENT && lint->context->arithmetic_budget)
        check_arithmetic(lint);
}

const Lint lint_loops = {.on_stage = check_loops};
