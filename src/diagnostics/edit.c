#include "diagnostics/edit.h"

#include "base/text.h"

#include <stdlib.h>

Edit edit_delete(Origin origin) {
    const Source *source = origin.source;
    Bytes indentation = source_indentation(source, origin.offset);
    uint32_t line_start = (uint32_t)(indentation.data - source->text);
    uint32_t end = origin_end(origin) + (uint32_t)strspn(source->text + origin_end(origin), " \t");
    if (line_start + indentation.length != origin.offset || !is_line_end(source->text[end]))
        return edit_replace(origin, "");
    return (Edit){source, line_start, end + (text_starts_with(source->text + end, "\r\n") ? 2 : 1), ""};
}

static bool edits_equal(const Edit *left, const Edit *right) {
    return left->start == right->start && left->end == right->end && text_equal(left->text, right->text);
}

bool edits_conflict(const Edit *left, const Edit *right) {
    if (left->source != right->source || edits_equal(left, right))
        return false;
    return left->start == right->start || (left->start < right->end && right->start < left->end);
}

const char *edit_text(Arena *arena, const Edit *edit) {
    Buffer text = {.arena = arena};
    for (const char *next = edit->text; *next; next++) {
        if (*next == '\n' && (next == edit->text || next[-1] != '\r'))
            buffer_puts(&text, source_line_end(edit->source));
        else
            buffer_putc(&text, *next);
    }
    return buffer_text(&text);
}

static int compare_edits(const void *left_item, const void *right_item) {
    const Edit *left = *(const Edit *const *)left_item;
    const Edit *right = *(const Edit *const *)right_item;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    if (left->end != right->end)
        return left->end < right->end ? -1 : 1;
    return (left > right) - (left < right);
}

Bytes edits_apply(Arena *arena, const Source *source, const Edits *edits) {
    const Edit **sorted = ARENA_ARRAY(arena, const Edit *, edits->count);
    size_t count = 0;
    VEC_EACH (const Edit, edit, edits)
        if (edit->source == source)
            sorted[count++] = edit;
    qsort(sorted, count, sizeof(const Edit *), compare_edits);
    Buffer result = {.arena = arena};
    uint32_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        if (sorted[i]->start < copied || (i && edits_equal(sorted[i], sorted[i - 1])))
            continue;
        buffer_append(&result, source->text + copied, sorted[i]->start - copied);
        buffer_puts(&result, edit_text(arena, sorted[i]));
        copied = sorted[i]->end;
    }
    buffer_append(&result, source->text + copied, source->length - copied);
    return (Bytes){buffer_text(&result), result.count};
}
