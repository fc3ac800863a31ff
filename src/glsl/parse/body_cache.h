// Function bodies that were parsed and found right before, so that a variant or a file which has one of them
// again gets its tree without parsing or checking it. The tree is the one that parsing would give.
#pragma once

#include "base/table.h"
#include "glsl/parse/ast.h"

// A zeroed cache is empty. It serves one unit at a time: a unit's tree is valid until the cache's next parse.
typedef struct {
    Arena arena;
    Table spellings;
    Map latest;      // from a hash of where a body starts to the spelling that was last found there
    size_t tokens;   // of all the bodies whose nodes are in the arena
    size_t unit;     // counts the parses
    VEC(Atom) atoms; // of the body that was looked up last
    // Set by the caller before a parse: all that makes a body right or wrong, besides its text and what its
    // names mean. A body is reused only under the same number.
    uint32_t setting;
} BodyCache;

// Offers the body of a function definition in the unit parsed last. It must be right, and define no struct.
void body_cache_keep(BodyCache *cache, const Unit *unit, const Item *item);
void body_cache_release(BodyCache *cache);

// The parts of a unit that are outside its reused bodies, in the unit's order.
typedef struct {
    VEC(TokenSpan) tokens;
    Symbols symbols;
    ExprList exprs;
    StmtList statements;
} FreshNodes;

FreshNodes fresh_nodes(Arena *arena, const Unit *unit);
// The first such token, or NULL.
const Token *fresh_find(const FreshNodes *fresh, Atom atom);
