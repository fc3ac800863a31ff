#include "rules/lint.h"

#include "glsl/cost.h"

enum { DEFAULT_TEXTURE_READ_BUDGET = 256 };

const Rule rule_endless_loop = {
    .name = "endless-loop",
    .phase = PHASE_LINT,
    .summary = "A loop never ends",
    .why = "Its index moves the wrong way, stands still or steps over its bound, and nothing leaves it. The "
           "browser loses its context, or the phone hangs.",
    .bad = {.body = "for (float x = 0.0; x < 4.0; x--) color *= 0.9;"},
    .good = {.body = "for (float x = 0.0; x < 4.0; x++) color *= 0.9;"},
};

const Rule rule_loop_never_runs = {
    .name = "loop-never-runs",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A loop's condition is false from the start",
    .why = "The comparison is usually the wrong way round. A count that comes from a material's macro may be "
           "zero, and is not reported.",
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

// The value of a material's macro has the macro's name for its origin.
static bool comes_from_material(const Expr *expr, const void *budget) {
    if (expr->kind == EXPR_LITERAL)
        return expr->token->kind == TOKEN_NUMBER &&
               is_letter(expr->token->origin.source->text[expr->token->origin.offset]);
    size_t *left = (size_t *)budget;
    return expr->kind == EXPR_NAME && expr->symbol && *left && --*left &&
           expr_find(expr->symbol->initializer, comes_from_material, budget);
}

static void check_trips(const StageLint *lint, const Stmt *loop) {
    Trips trips = loop_trips(lint->unit, loop, NULL);
    Origin origin = loop->expr ? expr_origin(loop->expr) : loop->first->origin;
    size_t budget = 256;
    if (trips.kind == TRIPS_ENDLESS && !trips.may_leave_early) {
        Diagnostic *diagnostic =
            diagnose(lint->diagnostics, &rule_endless_loop, origin, "this loop never ends");
        if (loop->step)
            diagnostic_note(diagnostic, expr_origin(loop->step), "this step never makes the condition false");
    } else if (trips.kind == TRIPS_COUNTED && trips.count == 0 &&
               !expr_find(loop->expr, comes_from_material, &budget)) {
        diagnose(lint->diagnostics, &rule_loop_never_runs, origin,
                 "this loop never runs: its condition is false from the start");
    }
}

static void check_texture_reads(const StageLint *lint) {
    Arena *arena = lint->diagnostics->arena;
    size_t budget =
        lint->context->texture_read_budget ? lint->context->texture_read_budget : DEFAULT_TEXTURE_READ_BUDGET;
    StageCost cost = stage_cost(arena, lint->unit, NULL);
    if (cost.total.texture_reads <= (double)budget)
        return;
    const LoopCost *worst = NULL;
    VEC_EACH (const LoopCost, loop, &cost.loops)
        if (loop->cost.texture_reads > 0 && (!worst || loop->cost.texture_reads >= worst->cost.texture_reads))
            worst = loop;
    const Token *place = worst ? worst->loop->first : unit_main(lint->unit)->token;
    const char *total = count_text(arena, cost.total.texture_reads);
    Diagnostic *diagnostic =
        worst && worst->cost.texture_reads < cost.total.texture_reads
            ? diagnose(lint->diagnostics, &rule_too_many_texture_reads, place->origin,
                       "this loop makes %s of the %s texture reads for each pixel; the budget is %zu",
                       count_text(arena, worst->cost.texture_reads), total, budget)
            : diagnose(lint->diagnostics, &rule_too_many_texture_reads, place->origin,
                       "this makes %s texture reads for each pixel; the budget is %zu", total, budget);
    diagnostic_help(diagnostic, "take fewer samples, or split a blur into a horizontal and a vertical pass");
}

void lint_loops(const StageLint *lint) {
    bool has_own_code = false;
    VEC_EACH (Stmt *const, statement, &lint->unit->statements) {
        if (!is_users((*statement)->first))
            continue;
        has_own_code = true;
        if (stmt_is_loop(*statement))
            check_trips(lint, *statement);
    }
    if (has_own_code && lint->unit->stage == STAGE_FRAGMENT)
        check_texture_reads(lint);
}
