// Growable arrays in an arena. A zeroed vector is empty. Always grow one vector in the same arena;
// growing invalidates pointers to its items.
#pragma once

#include "base/arena.h"

#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                             \
        size_t count, capacity;                                                                              \
    }

static inline void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t larger = *capacity ? *capacity * 2 : 4;
    if (larger < needed)
        larger = needed;
    items = arena_grow(arena, items, *capacity * item_size, larger * item_size);
    *capacity = larger;
    return items;
}

// Makes room for `extra` more items.
#define VEC_RESERVE(arena, vec, extra)                                                                       \
    ((vec)->items && (vec)->count + (extra) <= (vec)->capacity                                               \
         ? (void)0                                                                                           \
         : (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, (vec)->count + (extra),     \
                                          sizeof *(vec)->items)))

// The value must not refer to the vector.
#define VEC_PUSH(arena, vec, ...)                                                                            \
    (VEC_RESERVE(arena, vec, 1), (void)((vec)->items[(vec)->count++] = (__VA_ARGS__)))

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// Loops over pointers to the items of anything with `items` and `count`.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none
#define VEC_EACH(Type, item, vec)                                                                            \
    for (Type *item = (vec)->items; item && item < (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

typedef VEC(const char *) Strings;
