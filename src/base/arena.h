// Region memory: allocate freely, release all at once. An arena belongs to one thread at a time.
// Allocation never fails; when the system has no memory left, the out-of-memory handler runs.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct ArenaBlock ArenaBlock;

// A zeroed Arena is empty and ready to use.
typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left;
} Arena;

enum { ARENA_ALIGNMENT = 8, ARENA_LARGEST_SHARED = 16 * 1024 };

// Like arena_alloc, but not zeroed.
void *arena_reserve(Arena *arena, size_t size);

// Returns zeroed memory, aligned for pointers and doubles.
static inline void *arena_alloc(Arena *arena, size_t size) {
    if (size % ARENA_ALIGNMENT || size >= arena->left || size > ARENA_LARGEST_SHARED)
        return memset(arena_reserve(arena, size), 0, size);
    arena->next += size;
    arena->left -= size;
    return memset(arena->next - size, 0, size);
}

// Returns a larger copy of `memory`, which came from this arena with `size` bytes and must not be used
// again. The added bytes are not zeroed.
void *arena_grow(Arena *arena, void *memory, size_t size, size_t new_size);
void *arena_copy(Arena *arena, const void *memory, size_t size);
// Makes `arena` the owner of all that `other` holds, and leaves `other` empty.
void arena_adopt(Arena *arena, Arena *other);
// Frees everything and leaves the arena empty.
void arena_release(Arena *arena);

char *arena_strndup(Arena *arena, const char *text, size_t length);
// NULL stays NULL.
char *arena_strdup(Arena *arena, const char *text);
PRINTF_LIKE(2) char *arena_printf(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vprintf(Arena *arena, const char *format,
                                                          va_list arguments);

// The handler must not return. The default one aborts.
void arena_on_out_of_memory(void (*handler)(void));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
