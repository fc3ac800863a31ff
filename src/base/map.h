// Hashing, and a hash table whose keys are single integers: atoms, addresses, indices. A hash is not a key;
// table.h is for text and compound keys.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// Folds `value` into `hash`. Order matters.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ (value + 0x632BE59BD9B4E019U)) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(const void *bytes, size_t length);
uint64_t hash_string(const char *text);

typedef struct {
    uint64_t key;
    void *value;
} MapEntry;

// A zeroed Map is empty. Values are never NULL.
typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

static inline MapEntry *map_entry(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t index = (size_t)((key * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (map->entries[index].value && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

// Returns NULL for an absent key.
static inline void *map_get(const Map *map, uint64_t key) {
    return map->capacity ? map_entry(map, key)->value : NULL;
}

// Makes room for `count` keys in all, which saves growing step by step.
void map_reserve(Arena *arena, Map *map, size_t count);
void map_put(Arena *arena, Map *map, uint64_t key, const void *value);
// Uses the map as a set. Returns whether the key is new.
bool map_add(Arena *arena, Map *map, uint64_t key);

// Uses the map for indices: map_index returns MAP_NO_INDEX for an absent key.
#define MAP_NO_INDEX SIZE_MAX
void map_put_index(Arena *arena, Map *map, uint64_t key, size_t index);
static inline size_t map_index(const Map *map, uint64_t key) {
    return (size_t)(uintptr_t)map_get(map, key) - 1;
}
