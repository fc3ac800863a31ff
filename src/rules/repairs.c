#include "rules/repairs.h"

#include "rules/repair_edits.h"

// Each repair reads the whole file. Any further ones are made in the next round.
enum { MOST_REPAIRS = 100 };

// Adds the edits for the fault at `word`, and says how safe they are.
typedef FixSafety (*Repair)(Rewrite *rewrite, const Word *word);

static FixSafety repair_padding(Rewrite *rewrite, const Word *word) {
    if (uniform_block_around(word))
        reorder_block(rewrite, uniform_block_around(word));
    return FIX_SAFE;
}

static FixSafety repair_member(Rewrite *rewrite, const Word *type) {
    return uniform_block_around(type) && widen_member(rewrite, type + 1) ? FIX_SAFE : FIX_UNSAFE;
}

static FixSafety repair_length(Rewrite *rewrite, const Word *word) {
    for (; word->enclosing && word->enclosing->atom == A_LBRACKET; word++)
        if (word->kind == TOKEN_WORD)
            spell_out_length(rewrite, word);
    return FIX_UNSAFE;
}

static FixSafety repair_conditional(Rewrite *rewrite, const Word *hash) {
    if (uniform_block_around(hash))
        drop_member_conditions(rewrite, uniform_block_around(hash));
    return FIX_UNSAFE;
}

static FixSafety repair_instance(Rewrite *rewrite, const Word *word) {
    drop_instance_name(rewrite, word);
    return FIX_UNSAFE;
}

static FixSafety repair_block_name(Rewrite *rewrite, const Word *name) {
    if (name[-1].atom == A_UNIFORM && name[1].atom == A_LBRACE)
        rewrite_word(rewrite, name, rewrite_fresh_name(rewrite, word_text(name)));
    return FIX_UNSAFE;
}

static FixSafety repair_loose_uniform(Rewrite *rewrite, const Word *word) {
    (void)word;
    return gather_loose_uniforms(rewrite) ? FIX_SAFE : FIX_UNSAFE;
}

// A chunk cannot see the effects that use its names.
static FixSafety repair_reserved_word(Rewrite *rewrite, const Word *word) {
    rename_declared(rewrite, word->atom);
    return rewrite->effect && word->atom != A_TEXTURE ? FIX_SAFE : FIX_UNSAFE;
}

static FixSafety repair_extension(Rewrite *rewrite, const Word *hash) {
    hoist_extension(rewrite, hash);
    return hash->guard ? FIX_UNSAFE : FIX_SAFE;
}

static FixSafety repair_sampler_alias(Rewrite *rewrite, const Word *word) {
    expose_alias(rewrite, word->atom);
    return FIX_SAFE;
}

static FixSafety repair_output(Rewrite *rewrite, const Word *word) {
    (void)word;
    return_stage_result(rewrite, STAGE_FRAGMENT);
    return FIX_SAFE;
}

static FixSafety repair_initializer(Rewrite *rewrite, const Word *word) {
    defer_initializers(rewrite, word->part);
    return FIX_UNSAFE;
}

static FixSafety repair_loop(Rewrite *rewrite, const Word *word) {
    cap_loop(rewrite, word);
    return FIX_UNSAFE;
}

static FixSafety repair_precision(Rewrite *rewrite, const Word *word) {
    rewrite_lines_on_top(rewrite, word->part, "precision highp float;");
    return FIX_SAFE;
}

static const struct {
    const char *rules;
    Repair repair;
    bool is_for_whole_file;
} repairs[] = {
    {"block-padding", repair_padding, false},
    {"vec3-in-block small-matrix-in-block narrow-array-in-block", repair_member, false},
    {"conditional-in-block", repair_conditional, false},
    {"block-ending", repair_instance, false},
    {"block-name-clash", repair_block_name, false},
    {"array-length", repair_length, false},
    {"loose-uniform", repair_loose_uniform, true},
    {"reserved-word", repair_reserved_word, false},
    {"extension-after-precision", repair_extension, false},
    {"missing-precision", repair_precision, false},
    {"unknown-sampler", repair_sampler_alias, false},
    {"legacy-frag-output", repair_output, true},
    {"global-initializer", repair_initializer, false},
    {"loop-bound-not-constant loop-form loop-index-written", repair_loop, false},
};

typedef struct {
    Edits edits;
    FixSafety safety;
} Made;

typedef struct {
    Arena *arena;
    const Effect *effect;
    Map rewrites, made;
} Repairer;

static Rewrite *rewrite_for(Repairer *repairer, const Source *source) {
    Rewrite *rewrite = map_get(&repairer->rewrites, (uintptr_t)source);
    if (!rewrite) {
        rewrite = source == repairer->effect->source ? rewrite_of_effect(repairer->arena, repairer->effect)
                                                     : rewrite_of_code(repairer->arena, source);
        map_put(repairer->arena, &repairer->rewrites, (uintptr_t)source, rewrite);
    }
    return rewrite;
}

// A finding about a whole program points at its name, which stands for its first word.
static const Word *word_of(const Rewrite *rewrite, Origin origin) {
    const Part *part =
        rewrite_part_named(rewrite, atom_intern(origin.source->text + origin.offset, origin.length));
    const Word *word = word_at(rewrite, origin.offset);
    return word || !part || part->first == part->end ? word : part->first;
}

static const Made *make_repair(Repairer *repairer, size_t index, Origin origin) {
    uint64_t key = hash_mix(hash_mix(index, (uintptr_t)origin.source),
                            repairs[index].is_for_whole_file ? 0 : origin.offset);
    Made *made = map_get(&repairer->made, key);
    if (made || repairer->made.count >= MOST_REPAIRS)
        return made;
    made = ARENA_NEW(repairer->arena, Made);
    map_put(repairer->arena, &repairer->made, key, made);
    Rewrite *rewrite = rewrite_for(repairer, origin.source);
    const Word *word = word_of(rewrite, origin);
    rewrite->edits = (Edits){0};
    if (word)
        made->safety = repairs[index].repair(rewrite, word);
    made->edits = rewrite->edits;
    return made;
}

void attach_repairs(const Effect *effect, Diagnostics *diagnostics) {
    Repairer repairer = {.arena = diagnostics->arena, .effect = effect};
    size_t attached = 0;
    VEC_EACH (Diagnostic *const, item, diagnostics) {
        Diagnostic *finding = *item;
        for (size_t i = 0; i < COUNT_OF(repairs); i++) {
            if (finding->fix.count || finding->origin.source->is_engine ||
                !text_in_list(finding->rule->name, repairs[i].rules) ||
                (repairs[i].is_for_whole_file && ++attached > MOST_REPAIRS))
                continue;
            const Made *made = make_repair(&repairer, i, finding->origin);
            for (size_t j = 0; made && j < made->edits.count; j++)
                diagnostic_edit(finding, made->safety, made->edits.items[j]);
        }
    }
}
