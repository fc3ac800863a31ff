#include "rules/repair_edits.h"

#include "effect/property.h"
#include "rules/manifest_edits.h"

const Word *uniform_block_around(const Word *word) {
    const Word *brace = word->enclosing;
    return brace && brace->atom == A_LBRACE && brace[-2].atom == A_UNIFORM && brace->closer ? brace : NULL;
}

static bool is_one_line_comment(const char *text, size_t length) {
    const char *close = text_starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
    return text_starts_with(text, "//") || (close && close + 2 == text + length);
}

Remarks remarks_around(const Rewrite *rewrite, const Word *first, const Word *last) {
    const Source *source = rewrite->source;
    Remarks remarks = {.start = first->start, .end = last->end, .beside = ""};
    Bytes indentation = source_indentation(source, first->start);
    const char *rest = source->text + last->end;
    size_t blank = strspn(rest, " \t");
    size_t length = strcspn(rest, "\r\n");
    remarks.stands_alone = indentation.data + indentation.length == source->text + first->start &&
                           (blank == length || is_one_line_comment(rest + blank, length - blank));
    if (!remarks.stands_alone)
        return remarks;
    remarks.beside = blank == length ? "" : arena_strndup(rewrite->arena, rest, length);
    remarks.end += (uint32_t)length;
    uint32_t own_line = source_line(source, first->start);
    for (uint32_t line = own_line; line > 1; line--) {
        Bytes text = source_line_text(source, line - 1);
        size_t indent = strspn(text.data, " \t");
        if (indent >= text.length || !is_one_line_comment(text.data + indent, text.length - indent))
            break;
        remarks.start = (uint32_t)(text.data + indent - source->text);
    }
    for (uint32_t line = source_line(source, remarks.start); line < own_line; line++) {
        Bytes text = source_line_text(source, line);
        size_t indent = strspn(text.data, " \t");
        VEC_PUSH(rewrite->arena, &remarks.above,
                 arena_strndup(rewrite->arena, text.data + indent, text.length - indent));
    }
    return remarks;
}

size_t member_alignment(const Word *type, bool is_array) {
    Type named = type_named(type->atom);
    return is_array || named.columns > 1 || named.rows > 2 ? 4 : named.rows == 2 ? 2 : 1;
}

typedef struct {
    const Word *first, *last;
    Remarks remarks;
    size_t alignment;
} Member;

void reorder_block(Rewrite *rewrite, const Word *brace) {
    VEC(Member) members = {0};
    bool all_alone = true;
    for (const Word *first = brace + 1; first < brace->closer; first = VEC_LAST(&members).last + 1) {
        const Word *last = word_next(first, A_SEMICOLON);
        const Word *type = first + is_precision(first->atom);
        if (!last || !word_is_type(type))
            return;
        VEC_PUSH(rewrite->arena, &members,
                 (Member){first, last, remarks_around(rewrite, first, last),
                          member_alignment(type, type[2].atom == A_LBRACKET)});
        all_alone &= VEC_LAST(&members).remarks.stands_alone;
    }
    VEC_EACH (Member, member, &members)
        if (!all_alone)
            member->remarks = (Remarks){.start = member->first->start, .end = member->last->end};
    const Member *slot = members.items;
    for (size_t alignment = 4; alignment; alignment /= 2) {
        VEC_EACH (const Member, member, &members) {
            if (member->alignment != alignment)
                continue;
            if (slot != member)
                rewrite_bytes(rewrite, slot->remarks.start, slot->remarks.end,
                              arena_strndup(rewrite->arena, rewrite->source->text + member->remarks.start,
                                            member->remarks.end - member->remarks.start));
            slot++;
        }
    }
}

typedef struct {
    const char *type, *name;
    const char *before, *after; // around each use
    bool is_array;
} Widening;

static void adapt_uses(Rewrite *rewrite, Atom name, const Widening *wide) {
    const Word *hidden_from = NULL;
    const Word *hidden_until = NULL;
    EACH_WORD(word, rewrite) {
        bool is_hidden = hidden_until && word > hidden_from && word <= hidden_until;
        if (word->atom != name || word[-1].atom == A_DOT || is_hidden)
            continue;
        if (word_is_declared(word) && uniform_block_around(word)) {
            rewrite_word(rewrite, word - 1, wide->type);
            rewrite_word(rewrite, word, wide->name);
        } else if (word_is_declared(word)) {
            // In its own initialiser a local's name still means the uniform.
            const Word *end = word[1].atom == A_ASSIGN ? word_next(word, A_SEMICOLON) : NULL;
            hidden_from = end ? end : word;
            hidden_until = declaration_scope_end(word);
        } else {
            const Word *last =
                wide->is_array && word[1].atom == A_LBRACKET && word[1].closer ? word[1].closer : word;
            rewrite_word(rewrite, word,
                         arena_printf(rewrite->arena, "%s%s%s", wide->before, wide->name,
                                      last == word ? wide->after : ""));
            if (last != word)
                rewrite_word(rewrite, last, arena_printf(rewrite->arena, "]%s", wide->after));
        }
    }
}

static void widen_defaults(Rewrite *rewrite, const Word *name, Type type) {
    Arena *arena = rewrite->arena;
    size_t columns = type.columns == 3 ? 4 : 1;
    size_t rows = type.columns == 2 ? 4 : type.rows;
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        Properties properties = pass_properties(arena, pass);
        VEC_EACH (const Property, property, &properties) {
            if (property->target || !property->value || !text_equal(property->name, word_text(name)))
                continue;
            Strings numbers = {0};
            for (size_t i = 0; i < columns * 4; i++) {
                double number = i == 15;
                if (i % 4 < rows && i / 4 < type.columns)
                    property_default_component(property, i / 4 * rows + i % 4, &number);
                VEC_PUSH(arena, &numbers, arena_printf(arena, "%.9g", number));
            }
            manifest_replace(rewrite, property->value,
                             arena_printf(arena, "[%s]", text_join(arena, &numbers, ", ")));
        }
    }
}

bool widen_member(Rewrite *rewrite, const Word *name) {
    Arena *arena = rewrite->arena;
    Type type = type_named(name[-1].atom);
    const Word *end = name[1].atom == A_LBRACKET ? name[1].closer : name;
    if (!rewrite->effect || !type_is_numeric(type) || !end || end[1].atom != A_SEMICOLON ||
        (type.columns > 1 && type.columns != type.rows))
        return false;
    Widening wide = {type_name(type_vector((BaseType)type.base, 4)), word_text(name), "",
                     arena_printf(arena, ".%.*s", type.rows, "xyz"), end != name};
    if (type.columns > 1)
        wide = (Widening){type.columns == 2 ? "vec4" : "mat4", wide.name,
                          arena_printf(arena, "%s(", word_text(name - 1)), ")", wide.is_array};
    bool keeps_interface = type.columns == 1 && !wide.is_array;
    if (keeps_interface) {
        wide.name = rewrite_fresh_name(rewrite, arena_printf(arena, "%sPadded", wide.name));
        manifest_retarget(rewrite, name, wide.name, "xyz", manifest_default(arena, type, 0));
    } else {
        widen_defaults(rewrite, name, type);
    }
    adapt_uses(rewrite, name->atom, &wide);
    return keeps_interface;
}
