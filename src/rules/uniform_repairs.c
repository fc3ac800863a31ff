// Loose uniforms become blocks. A name may be in only one block of a pass, and a block must be the same
// wherever it is declared, so the uniforms that the same programs declare share a block.
#include "rules/repair_edits.h"

typedef struct {
    const Word *keyword, *type, *name, *last; // `last` is the name or the `]` after it
    Remarks remarks;
    uint64_t programs; // stands for the set of those that declare it
    const Part *last_program;
    bool is_shared;
} Loose;

typedef struct {
    Rewrite *rewrite;
    VEC(Loose) uniforms;
    VEC(const Word *) keywords;
    Map positions;
    bool is_exact;
} Gathering;

static Loose *uniform_named(const Gathering *gathering, Atom name) {
    size_t position = map_index(&gathering->positions, name);
    return position == MAP_NO_INDEX ? NULL : &gathering->uniforms.items[position];
}

// Returns false when the name is already declared as something else.
static bool add_uniform(Gathering *gathering, Loose loose) {
    Rewrite *rewrite = gathering->rewrite;
    if (!uniform_named(gathering, loose.name->atom)) {
        map_put_index(rewrite->arena, &gathering->positions, loose.name->atom, gathering->uniforms.count);
        VEC_PUSH(rewrite->arena, &gathering->uniforms, loose);
    }
    Loose *known = uniform_named(gathering, loose.name->atom);
    if (known->last_program != loose.name->part)
        known->programs = hash_mix(known->programs, (uint64_t)(loose.name->part - rewrite->parts.items));
    known->is_shared |= known->name->part != loose.name->part;
    known->last_program = loose.name->part;
    return known->type->atom == loose.type->atom && text_equal(words_code(rewrite, known->name, known->last),
                                                               words_code(rewrite, loose.name, loose.last));
}

static bool read_declaration(Gathering *gathering, const Word *keyword) {
    const Word *type = keyword + 1 + is_precision(keyword[1].atom);
    const Word *end = word_next(keyword, A_SEMICOLON);
    bool has_layout = keyword[-1].atom == A_RPAREN && !keyword[-1].directive;
    if (!end || !type_is_numeric(type_named(type->atom)) || has_layout)
        return true;
    VEC_PUSH(gathering->rewrite->arena, &gathering->keywords, keyword);
    Remarks remarks = remarks_around(gathering->rewrite, keyword, end);
    for (const Word *name = type + 1; name < end; name++) {
        const Word *last = name[1].atom == A_LBRACKET ? name[1].closer : name;
        if (!last || name->kind != TOKEN_WORD ||
            !add_uniform(gathering, (Loose){keyword, type, name, last, .remarks = remarks}))
            return false;
        remarks = (Remarks){.beside = ""};
        gathering->is_exact &= last[1].atom != A_ASSIGN;
        for (name = last + 1; name < end && (name->depth || name->atom != A_COMMA);)
            name++;
    }
    return true;
}

static void write_member(const Rewrite *rewrite, Buffer *block, const Loose *loose) {
    VEC_EACH (const char *const, comment, &loose->remarks.above)
        buffer_printf(block, "  %s\n", *comment);
    // The stages' default precisions may differ, and a block's must not.
    const char *precision = loose->is_shared && type_named(loose->type->atom).base != TYPE_BOOL ? "highp"
                            : is_precision(loose->type[-1].atom) ? word_text(loose->type - 1)
                                                                 : "";
    buffer_printf(block, "  %s%s%s %s;%s\n", precision, *precision ? " " : "", word_text(loose->type),
                  words_code(rewrite, loose->name, loose->last), loose->remarks.beside);
}

// Blocks of a pass need different names, and a chunk cannot see the others.
static const char *block_name(Rewrite *rewrite, const Loose *first) {
    return rewrite_fresh_name(
        rewrite,
        rewrite->effect ? "Params" : arena_printf(rewrite->arena, "Params_%s", word_text(first->name)));
}

static const char *write_block(const Gathering *gathering, const Loose *first) {
    Buffer block = {.arena = gathering->rewrite->arena};
    buffer_printf(&block, "uniform %s {\n", block_name(gathering->rewrite, first));
    for (size_t alignment = 4; alignment; alignment /= 2)
        VEC_EACH (const Loose, loose, &gathering->uniforms)
            if (loose->programs == first->programs &&
                member_alignment(loose->type, loose->last != loose->name) == alignment)
                write_member(gathering->rewrite, &block, loose);
    buffer_puts(&block, "};");
    return buffer_text(&block);
}

// The blocks that have a member in this declaration and are not yet in its program.
static Strings blocks_due(const Gathering *gathering, const Word *keyword, const Word *end, Map *texts,
                          Map *placed) {
    Arena *arena = gathering->rewrite->arena;
    Strings blocks = {0};
    for (const Word *word = keyword; word < end; word++) {
        const Loose *loose = word->depth ? NULL : uniform_named(gathering, word->atom);
        if (!loose || !map_add(arena, placed, hash_mix(loose->programs, (uintptr_t)keyword->part)))
            continue;
        if (!map_get(texts, loose->programs))
            map_put(arena, texts, loose->programs, write_block(gathering, loose));
        VEC_PUSH(arena, &blocks, (const char *)map_get(texts, loose->programs));
    }
    return blocks;
}

bool gather_loose_uniforms(Rewrite *rewrite) {
    Gathering gathering = {.rewrite = rewrite, .is_exact = true};
    EACH_WORD(word, rewrite)
    if (word->atom == A_UNIFORM && word_is_at_file_scope(word) && !read_declaration(&gathering, word))
        return false;
    Map texts = {0};
    Map placed = {0};
    VEC_EACH (const Word *const, item, &gathering.keywords) {
        const Word *keyword = *item;
        const Word *end = word_next(keyword, A_SEMICOLON);
        Strings blocks = blocks_due(&gathering, keyword, end, &texts, &placed);
        const char *text = text_join(rewrite->arena, &blocks, "\n");
        // Comments move with the first declaration of a name, and stay where they are on a later one.
        const Loose *first = uniform_named(&gathering, keyword[2 + is_precision(keyword[1].atom)].atom);
        Word whole = *keyword;
        whole.end = end->end;
        if (first && first->keyword == keyword) {
            whole.start = first->remarks.start;
            whole.end = first->remarks.end;
        }
        if (blocks.count && keyword->guard)
            rewrite_lines_before(rewrite, word_outermost_guard(keyword), text);
        if (blocks.count && !keyword->guard)
            rewrite_word(rewrite, &whole, text);
        else
            rewrite_delete(rewrite, &whole, &whole);
    }
    return gathering.is_exact;
}
