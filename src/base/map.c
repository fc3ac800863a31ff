// The hash function for bytes, and the integer-keyed table: open addressing with linear probing.
#include "base/map.h"

#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    uint64_t hash = length;
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    word = 0;
    for (size_t i = 0; i < length; i++)
        word = word << 8 | next[i];
    return hash_mix(hash_mix(hash, word), 0);
}

uint64_t hash_string(const char *text) {
    return hash_bytes(text, strlen(text));
}

enum { SMALLEST_CAPACITY = 16 };

static void grow(Arena *arena, Map *map, size_t capacity) {
    Map larger = {.count = map->count, .capacity = capacity};
    larger.entries = ARENA_ARRAY(arena, MapEntry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *map_entry(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void map_reserve(Arena *arena, Map *map, size_t count) {
    size_t capacity = SMALLEST_CAPACITY;
    while (capacity < count * 2)
        capacity *= 2;
    if (capacity > map->capacity)
        grow(arena, map, capacity);
}

void map_put(Arena *arena, Map *map, uint64_t key, const void *value) {
    if (map->count * 2 >= map->capacity)
        grow(arena, map, map->capacity ? map->capacity * 4 : SMALLEST_CAPACITY);
    MapEntry *entry = map_entry(map, key);
    map->count += !entry->value;
    *entry = (MapEntry){key, (void *)value};
}

bool map_add(Arena *arena, Map *map, uint64_t key) {
    if (map_get(map, key))
        return false;
    map_put_index(arena, map, key, 0);
    return true;
}

void map_put_index(Arena *arena, Map *map, uint64_t key, size_t index) {
    map_put(arena, map, key, (const void *)(uintptr_t)(index + 1));
}
