#include "diagnostics/diff.h"

#include "base/map.h"

// After a difference, lines are matched up again by looking this far ahead on both sides.
enum { CONTEXT_LINES = 3, LOOKAHEAD_LINES = 200 };

typedef struct {
    Bytes text;
    uint64_t hash;
} Line;
typedef VEC(Line) Lines;

// One line of the diff: ' ', '-' or '+', and how many lines of each text come before it.
typedef struct {
    char mark;
    size_t before, after;
} Step;
typedef VEC(Step) Steps;

static Lines split_lines(Arena *arena, Bytes text) {
    Lines lines = {0};
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        const char *newline = memchr(text.data + start, '\n', text.length - start);
        end = newline ? (size_t)(newline - text.data) + 1 : text.length;
        VEC_PUSH(arena, &lines,
                 (Line){{text.data + start, end - start}, hash_bytes(text.data + start, end - start)});
    }
    return lines;
}

static bool lines_match(const Lines *old, size_t left, const Lines *new, size_t right) {
    return left < old->count && right < new->count && old->items[left].hash == new->items[right].hash;
}

// The nearest place where the texts agree again, as the lines to skip on each side.
static void find_next_match(const Lines *old, const Lines *new, Step at, size_t *removed, size_t *added) {
    for (size_t distance = 1; distance <= LOOKAHEAD_LINES; distance++) {
        for (*removed = 0; *removed <= distance; ++*removed) {
            *added = distance - *removed;
            if (lines_match(old, at.before + *removed, new, at.after + *added))
                return;
        }
    }
    *removed = *added = LOOKAHEAD_LINES / 2;
}

static Steps align(Arena *arena, const Lines *old, const Lines *new) {
    Steps steps = {0};
    for (Step at = {0}; at.before < old->count || at.after < new->count;) {
        size_t removed = 0;
        size_t added = 0;
        if (lines_match(old, at.before, new, at.after))
            VEC_PUSH(arena, &steps, (Step){' ', at.before++, at.after++});
        else
            find_next_match(old, new, at, &removed, &added);
        for (; removed && at.before < old->count; removed--)
            VEC_PUSH(arena, &steps, (Step){'-', at.before++, at.after});
        for (; added && at.after < new->count; added--)
            VEC_PUSH(arena, &steps, (Step){'+', at.before, at.after++});
    }
    return steps;
}

static void write_hunk(Buffer *out, const Lines *old, const Lines *new, const Step *first, const Step *last) {
    size_t old_count = last->before + (last->mark != '+') - first->before;
    size_t new_count = last->after + (last->mark != '-') - first->after;
    buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", first->before + (old_count > 0), old_count,
                  first->after + (new_count > 0), new_count);
    for (const Step *step = first; step <= last; step++) {
        Bytes line = step->mark == '+' ? new->items[step->after].text : old->items[step->before].text;
        buffer_putc(out, step->mark);
        buffer_append(out, line.data, line.length);
        if (line.data[line.length - 1] != '\n')
            buffer_puts(out, "\n\\ No newline at end of file\n");
    }
}

void write_diff(Buffer *out, const char *before_path, const char *after_path, Bytes before, Bytes after) {
    Arena scratch = {0};
    Lines old = split_lines(&scratch, before);
    Lines new = split_lines(&scratch, after);
    Steps steps = align(&scratch, &old, &new);
    bool has_header = false;
    for (size_t change = 0; change < steps.count; change++) {
        if (steps.items[change].mark == ' ')
            continue;
        size_t first = change > CONTEXT_LINES ? change - CONTEXT_LINES : 0;
        for (size_t next = change; next < steps.count && next <= change + (size_t)CONTEXT_LINES * 2 + 1;
             next++)
            if (steps.items[next].mark != ' ')
                change = next;
        // A tab ends a name that has spaces in it.
        if (!has_header)
            buffer_printf(out, "--- %s%s\n+++ %s%s\n", before_path, strchr(before_path, ' ') ? "\t" : "",
                          after_path, strchr(after_path, ' ') ? "\t" : "");
        has_header = true;
        write_hunk(
            out, &old, &new, &steps.items[first],
            &steps.items[change + CONTEXT_LINES < steps.count ? change + CONTEXT_LINES : steps.count - 1]);
    }
    arena_release(&scratch);
}
