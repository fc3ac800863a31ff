#include "render/scene_steps.h"

void collect_reads(Arena *arena, const Unit *unit, Map *reads) {
    VEC(const Function *) reached = {0};
    Map seen = {0};
    if (unit_main(unit))
        VEC_PUSH(arena, &reached, unit_main(unit));
    for (size_t next = 0; next < reached.count; next++) {
        const Function *function = reached.items[next];
        for (size_t i = function->first_expr; i < function->end_expr; i++) {
            const Expr *expr = unit->exprs.items[i];
            if (expr->function && map_add(arena, &seen, (uintptr_t)expr->function))
                VEC_PUSH(arena, &reached, expr->function);
            const Symbol *symbol = expr->symbol;
            if (symbol && (symbol->kind == SYMBOL_GLOBAL || symbol->block))
                map_add(arena, reads, symbol->name);
        }
    }
}
