#include "check/merge.h"

#include "base/map.h"
#include "base/text.h"

// Whose account of a fault is the more useful: the one that blocks, then the one that needs the least.
static bool tells_more(const Diagnostic *candidate, const Diagnostic *current) {
    if ((candidate->phase == PHASE_IMPORT) != (current->phase == PHASE_IMPORT))
        return current->phase == PHASE_IMPORT;
    if (candidate->severity != current->severity)
        return candidate->severity == SEVERITY_ERROR;
    return candidate->condition.count < current->condition.count;
}

static void combine(Diagnostic *into, Diagnostic other) {
    // An import fault stays where the importer meets it.
    Origin origin = into->phase == PHASE_IMPORT ? into->origin : other.origin;
    if (tells_more(&other, into)) {
        Diagnostic swapped = *into;
        *into = other;
        other = swapped;
    }
    into->targets |= other.targets;
    if (other.severity == SEVERITY_ERROR)
        into->severity = SEVERITY_ERROR;
    if (other.phase == PHASE_IMPORT && into->phase != PHASE_IMPORT) {
        into->phase = PHASE_IMPORT;
        into->efx = other.efx;
        into->origin = origin;
    }
}

static uint64_t line_key(Origin origin) {
    return hash_mix(hash_string(origin.source->path), source_line(origin.source, origin.offset));
}

static uint64_t place_key(const Diagnostic *diagnostic) {
    return hash_mix(
        hash_mix(hash_mix(hash_string(diagnostic->origin.source->path), diagnostic->origin.offset),
                 (uintptr_t)diagnostic->rule),
        diagnostic->subject);
}

static void spell_out_trail(Diagnostic *diagnostic) {
    for (const Trail *trail = diagnostic->origin.trail; trail; trail = trail->at.trail) {
        if (trail->at.source->is_engine && trail->at.trail)
            continue;
        diagnostic_note(diagnostic, trail->at,
                        trail->kind == TRAIL_MACRO ? "the macro `%s` is used here" : "`%s` is included here",
                        atom_text(trail->name));
    }
    diagnostic->origin.trail = NULL;
}

void merge_findings(const Diagnostics *found, TargetSet asked, Diagnostics *merged) {
    Arena scratch = {0};
    Map refused_lines = {0};
    VEC_EACH (Diagnostic *const, finding, found)
        if ((*finding)->rule->phase == PHASE_IMPORT)
            map_add(&scratch, &refused_lines, line_key((*finding)->origin));

    Map known = {0};
    size_t first = merged->count;
    VEC_EACH (Diagnostic *const, finding, found) {
        // What the importer refuses outright would upset a compiler too.
        if ((*finding)->rule->phase == PHASE_COMPILE && map_get(&refused_lines, line_key((*finding)->origin)))
            continue;
        if ((*finding)->phase == PHASE_LINT &&
            ((*finding)->origin.source->is_engine || ((*finding)->targets && !((*finding)->targets & asked))))
            continue;
        Diagnostic *copy = diagnostics_add_copy(merged, *finding);
        if (!copy->targets)
            copy->targets = asked;
        if (copy->phase == PHASE_LINT)
            copy->targets &= asked;
        uint64_t place = place_key(copy);
        uint64_t identity = copy->identity ? copy->identity : place;
        Diagnostic *same = map_get(&known, identity);
        if (!same)
            same = map_get(&known, place);
        if (same) {
            combine(same, *copy);
            merged->count--;
        }
        map_put(&scratch, &known, identity, same ? same : copy);
        map_put(&scratch, &known, place, same ? same : copy);
    }
    for (size_t i = first; i < merged->count; i++)
        spell_out_trail(merged->items[i]);
    diagnostics_sort(merged);
    arena_release(&scratch);
}
