// Loose uniforms become blocks. A name may be in only one block of a pass, and a block must be the same
// wherever it is declared, so the uniforms that the same programs declare share a block.
#include "repairs/repairs.h"

typedef struct {
    const Word *name;  // where it is first declared
    uint64_t programs; // stands for the set of those that declare it
    const Part *last_program;
} Loose;

typedef struct {
    Rewrite *rewrite;
    VEC(Loose *) uniforms;
    Map uniforms_by_name;
    Map block_texts; // by `programs`
    Map placed;      // by `programs` and the part that has that block now
} Gathering;

static bool is_loose(const Word *name) {
    return is_declared_as(name, A_UNIFORM) && is_at_file_scope(name) &&
           type_is_numeric(type_named(name->type->atom)) && word_next(name, A_SEMICOLON) &&
           declaration_start(qualifier_of(name)) == qualifier_of(name);
}

// With any array size.
static const char *declarator(const Rewrite *rewrite, const Word *name) {
    return words_code(rewrite, name, subscript_end(name));
}

// Returns false when the name is already declared as something else.
static bool add_uniform(Gathering *gathering, const Word *name) {
    Rewrite *rewrite = gathering->rewrite;
    Loose *loose = map_get(&gathering->uniforms_by_name, name->atom);
    if (!loose) {
        loose = ARENA_NEW(rewrite->arena, Loose);
        loose->name = name;
        map_put(rewrite->arena, &gathering->uniforms_by_name, name->atom, loose);
        VEC_PUSH(rewrite->arena, &gathering->uniforms, loose);
    }
    if (loose->last_program != name->part)
        loose->programs = hash_mix(loose->programs, (uint64_t)(name->part - rewrite->parts.items));
    loose->last_program = name->part;
    return loose->name->type->atom == name->type->atom &&
           text_equal(declarator(rewrite, loose->name), declarator(rewrite, name));
}

// A declaration's comments go with its first name.
static Remarks remarks_of(const Rewrite *rewrite, const Word *name) {
    if (name->type != name - 1)
        return (Remarks){.beside = ""};
    return remarks_around(rewrite, qualifier_of(name), word_next(name, A_SEMICOLON));
}

static void write_member(const Rewrite *rewrite, Buffer *block, const Loose *loose) {
    const Word *name = loose->name;
    Remarks remarks = remarks_of(rewrite, name);
    VEC_EACH (const char *const, comment, &remarks.above)
        buffer_printf(block, "  %s\n", *comment);
    const char *type = words_code(rewrite, qualifier_of(name) + 1, name->type);
    // The stages' default precisions may differ, and a block's must not.
    if (loose->last_program != name->part && type_named(name->type->atom).base != TYPE_BOOL)
        type = arena_printf(rewrite->arena, "highp %s", word_text(name->type));
    buffer_printf(block, "  %s %s;%s\n", type, declarator(rewrite, name), remarks.beside);
}

static const char *write_block(const Gathering *gathering, const Loose *first) {
    Rewrite *rewrite = gathering->rewrite;
    // The blocks of a pass need different names, and a chunk cannot see the others.
    const char *name =
        rewrite->effect ? "Params" : arena_printf(rewrite->arena, "Params_%s", word_text(first->name));
    Buffer block = {.arena = rewrite->arena};
    buffer_printf(&block, "uniform %s {\n", rewrite_fresh_name(rewrite, name));
    for (size_t alignment = 4; alignment; alignment /= 2)
        VEC_EACH (Loose *const, loose, &gathering->uniforms)
            if ((*loose)->programs == first->programs && member_alignment((*loose)->name) == alignment)
                write_member(rewrite, &block, *loose);
    buffer_puts(&block, "};");
    return buffer_text(&block);
}

// The blocks that have a member in this declaration and are not yet in its program; "" for none.
static const char *blocks_due(Gathering *gathering, const Word *first, const Word *end) {
    Arena *arena = gathering->rewrite->arena;
    Strings blocks = {0};
    for (const Word *name = first; name < end; name++) {
        const Loose *loose = name->type ? map_get(&gathering->uniforms_by_name, name->atom) : NULL;
        if (!loose || !map_add(arena, &gathering->placed, hash_mix(loose->programs, (uintptr_t)name->part)))
            continue;
        if (!map_get(&gathering->block_texts, loose->programs))
            map_put(arena, &gathering->block_texts, loose->programs, write_block(gathering, loose));
        VEC_PUSH(arena, &blocks, (const char *)map_get(&gathering->block_texts, loose->programs));
    }
    return text_join(arena, &blocks, "\n");
}

static void replace_declaration(Gathering *gathering, const Word *first) {
    Rewrite *rewrite = gathering->rewrite;
    const Word *end = word_next(first, A_SEMICOLON);
    const char *blocks = blocks_due(gathering, first, end);
    Word whole = {.start = qualifier_of(first)->start, .end = end->end};
    // Comments move with the first declaration of a name, and stay where they are on a later one.
    const Loose *loose = map_get(&gathering->uniforms_by_name, first->atom);
    if (loose->name == first) {
        Remarks remarks = remarks_of(rewrite, first);
        whole = (Word){.start = remarks.start, .end = remarks.end};
    }
    if (*blocks && first->guard)
        rewrite_lines_before(rewrite, outermost_guard(first), blocks);
    if (*blocks && !first->guard)
        rewrite_word(rewrite, &whole, blocks);
    else
        rewrite_delete(rewrite, &whole, &whole);
}

bool gather_loose_uniforms(Rewrite *rewrite) {
    Gathering gathering = {.rewrite = rewrite};
    Words declarations = {0}; // the first name of each
    bool has_initializer = false;
    EACH_WORD (name, rewrite) {
        if (!is_loose(name))
            continue;
        if (!add_uniform(&gathering, name))
            return false;
        if (name->type == name - 1)
            VEC_PUSH(rewrite->arena, &declarations, name);
        has_initializer |= subscript_end(name)[1].atom == A_ASSIGN;
    }
    VEC_EACH (const Word *, first, &declarations)
        replace_declaration(&gathering, *first);
    return !has_initializer;
}
