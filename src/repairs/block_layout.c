#include "repairs/repairs.h"

#include "effect/property.h"
#include "rewrite/manifest_edits.h"

size_t member_alignment(const Word *name) {
    Type type = type_named(name->type->atom);
    bool is_wide = name[1].atom == A_LBRACKET || type.columns > 1 || type.rows > 2;
    return is_wide ? 4 : type.rows;
}

typedef struct {
    uint32_t start, end; // of the text that moves
    size_t alignment;
} Member;
typedef VEC(Member) Members;

// None when the block holds anything but plain members.
static Members read_members(const Rewrite *rewrite, const Word *brace) {
    Members bare = {0};
    Members with_comments = {0};
    bool all_stand_alone = true;
    for (const Word *first = brace + 1; first < brace->closer;) {
        const Word *name = skip_precision(first) + 1;
        const Word *last = word_next(first, A_SEMICOLON);
        if (!last || !name->type || first->directive)
            return (Members){0};
        Remarks remarks = remarks_around(rewrite, first, last);
        VEC_PUSH(rewrite->arena, &bare, (Member){first->start, last->end, member_alignment(name)});
        VEC_PUSH(rewrite->arena, &with_comments,
                 (Member){remarks.start, remarks.end, member_alignment(name)});
        all_stand_alone &= remarks.stands_alone;
        first = last + 1;
    }
    // A line comment that moved onto a shared line would swallow the rest of it.
    return all_stand_alone ? with_comments : bare;
}

void reorder_block(Rewrite *rewrite, const Word *brace) {
    Members members = read_members(rewrite, brace);
    const Member *slot = members.items;
    for (size_t alignment = 4; alignment; alignment /= 2) {
        VEC_EACH (const Member, member, &members) {
            if (member->alignment != alignment)
                continue;
            const char *text = rewrite->source->text + member->start;
            if (slot != member)
                rewrite_bytes(rewrite, slot->start, slot->end,
                              arena_strndup(rewrite->arena, text, member->end - member->start));
            slot++;
        }
    }
}

typedef struct {
    const char *type, *name;
    const char *before, *after; // around each use, to get the old type back
    bool is_array;
} Widening;

static void apply_widening(Rewrite *rewrite, Atom name, const Widening *wide) {
    EACH_MENTION (word, rewrite, name) {
        if (!word->type || !uniform_block_around(word))
            continue;
        rewrite_word(rewrite, word->type, wide->type);
        rewrite_word(rewrite, word, wide->name);
    }
    Words uses = uses_of_global(rewrite, name);
    VEC_EACH (const Word *, use, &uses) {
        const Word *last = wide->is_array ? subscript_end(*use) : *use;
        rewrite_word(rewrite, *use,
                     arena_printf(rewrite->arena, "%s%s%s", wide->before, wide->name,
                                  last == *use ? wide->after : ""));
        if (last != *use)
            rewrite_word(rewrite, last, arena_printf(rewrite->arena, "]%s", wide->after));
    }
}

// A mat3 becomes the corner of an identity. The numbers of anything else start a vec4.
static const char *widened_default(Arena *arena, const Property *property, Type type) {
    bool is_mat3 = type.columns == 3;
    double numbers[MOST_COMPONENTS] = {[MOST_COMPONENTS - 1] = 1};
    for (size_t i = 0; i < type_components(type); i++)
        property_default_component(property, i, &numbers[is_mat3 ? i / 3 * 4 + i % 3 : i]);
    return manifest_numbers(arena, numbers, is_mat3 ? MOST_COMPONENTS : 4);
}

static void widen_defaults(Rewrite *rewrite, const Word *name, Type type) {
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        Properties properties = pass_properties(rewrite->arena, pass);
        VEC_EACH (const Property, property, &properties)
            if (!property->target && property->value && text_equal(property->name, word_text(name)))
                manifest_replace(rewrite, property->value, widened_default(rewrite->arena, property, type));
    }
}

static bool can_widen(const Rewrite *rewrite, const Word *name) {
    if (!rewrite->effect || name->type != name - 1 || subscript_end(name)[1].atom != A_SEMICOLON)
        return false;
    Type type = type_named(name->type->atom);
    bool is_vector_or_square = type.columns == 1 || type.columns == type.rows;
    return type_is_numeric(type) && is_vector_or_square && type.rows < 4 &&
           !is_shared_with_chunks(rewrite, name->atom);
}

bool widen_member(Rewrite *rewrite, const Word *name) {
    Arena *arena = rewrite->arena;
    if (!can_widen(rewrite, name))
        return false;
    Type type = type_named(name->type->atom);
    Widening wide = {.name = word_text(name), .is_array = subscript_end(name) != name};
    if (type.columns > 1) {
        wide.type = type.columns == 2 ? "vec4" : "mat4";
        wide.before = arena_printf(arena, "%s(", word_text(name->type));
        wide.after = ")";
    } else {
        wide.type = type_name(type_vector((BaseType)type.base, 4));
        wide.before = "";
        wide.after = arena_printf(arena, ".%.*s", type.rows, "xyz");
    }
    bool keeps_interface = type.columns == 1 && !wide.is_array;
    if (keeps_interface) {
        wide.name = rewrite_fresh_name(rewrite, arena_printf(arena, "%sPadded", wide.name));
        manifest_retarget(rewrite, name, wide.name, "xyz");
    } else {
        widen_defaults(rewrite, name, type);
    }
    apply_widening(rewrite, name->atom, &wide);
    return keeps_interface;
}
