// From `void main` and a built-in output to an entry function that returns its result.
#include "repairs/repairs.h"

#include "rewrite/manifest_edits.h"

typedef struct {
    Rewrite *rewrite;
    Stage stage;
    const char *entry, *variable; // the new names
    bool is_global;               // the result is mentioned outside `main`
    Map returned;                 // the mentions that became a `return`
} Entries;

// The last word of a mention of the stage's result, or NULL when none starts at `word`.
static const Word *result_end(const Word *word, Stage stage) {
    if (!part_is_in(word->part, stage))
        return NULL;
    if (stage == STAGE_VERTEX)
        return word_is(word, "gl_Position") && word[-1].atom != A_INVARIANT ? word : NULL;
    if (word->atom == A_FRAG_DATA)
        return word_is(word + 2, "0") && word[1].closer == word + 3 ? word + 3 : NULL;
    return word->atom == A_FRAG_COLOR ? word : NULL;
}

// The `{` of the stage's `main`, or NULL for any other word.
static const Word *main_body(const Word *word, Stage stage) {
    bool is_main = word->atom == A_MAIN && word[-1].atom == A_VOID && part_is_in(word->part, stage);
    return is_main ? function_body(word) : NULL;
}

// The one mention of the result in `main`, when it is the assignment that ends it.
static const Word *closing_assignment(const Word *body, Stage stage) {
    const Word *found = NULL;
    for (const Word *word = body; word < body->closer; word++) {
        if (word->atom == A_RETURN || (found && result_end(word, stage)))
            return NULL;
        if (result_end(word, stage))
            found = word;
    }
    if (!found || found->enclosing != body || found->guard != body->guard || !starts_statement(found))
        return NULL;
    bool is_last = word_next(found, A_SEMICOLON) == body->closer - 1;
    return is_last && result_end(found, stage)[1].atom == A_ASSIGN ? found : NULL;
}

static void return_variable(const Entries *entries, const Word *body) {
    Rewrite *rewrite = entries->rewrite;
    Arena *arena = rewrite->arena;
    if (!entries->is_global)
        rewrite_lines_inside(rewrite, body, arena_printf(arena, "vec4 %s = vec4(0.0);", entries->variable));
    for (const Word *word = body; word < body->closer; word++)
        if (word->atom == A_RETURN && word[1].atom == A_SEMICOLON)
            rewrite_word(rewrite, word, arena_printf(arena, "return %s", entries->variable));
    const char *outer = word_indentation(rewrite, body->closer);
    const char *inner = word_indentation(rewrite, body + 1);
    const char *deeper = text_starts_with(inner, outer) ? inner + strlen(outer) : "";
    rewrite_lines_before(rewrite, body->closer,
                         arena_printf(arena, "%sreturn %s;", deeper, entries->variable));
}

static void convert_main(Entries *entries, const Word *name, const Word *body) {
    Rewrite *rewrite = entries->rewrite;
    rewrite_word(rewrite, name - 1, "vec4");
    rewrite_word(rewrite, name, entries->entry);
    if (name[2].atom == A_VOID)
        rewrite_word(rewrite, name + 2, "");
    const Word *assignment = entries->is_global ? NULL : closing_assignment(body, entries->stage);
    if (!assignment) {
        return_variable(entries, body);
        return;
    }
    const Word *equals = result_end(assignment, entries->stage) + 1;
    rewrite_words(rewrite, assignment, equals, equals[1].start == equals->end ? "return " : "return");
    map_add(rewrite->arena, &entries->returned, (uintptr_t)assignment);
}

static void name_entry_in_passes(const Entries *entries, const Word *main) {
    Rewrite *rewrite = entries->rewrite;
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *reference = yaml_get(pass->node, stage_key(entries->stage));
        if (part_reaches(rewrite, part_of_pass(rewrite, pass, entries->stage), main->part) &&
            !strchr(reference->text, ':'))
            manifest_replace(rewrite, reference,
                             arena_printf(rewrite->arena, "%s:%s", reference->text, entries->entry));
    }
}

// Each program that a pass names declares it, above any program that it includes.
static void declare_global(const Entries *entries) {
    Rewrite *rewrite = entries->rewrite;
    Map declared = {0};
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const Part *part = part_of_pass(rewrite, pass, entries->stage);
        if (part && map_add(rewrite->arena, &declared, (uintptr_t)part))
            rewrite_lines_on_top(rewrite, part,
                                 arena_printf(rewrite->arena, "highp vec4 %s;", entries->variable));
    }
}

// Returns whether there is anything to convert, and sets `is_global`.
static bool survey(Entries *entries) {
    const Word *body = NULL; // of the latest `main`
    bool is_mentioned = false;
    EACH_WORD (word, entries->rewrite) {
        if (word->atom == A_FRAG_DATA && !result_end(word, STAGE_FRAGMENT))
            return false; // An entry function has only one result.
        if (main_body(word, entries->stage))
            body = main_body(word, entries->stage);
        if (!result_end(word, entries->stage))
            continue;
        is_mentioned = true;
        entries->is_global |= !body || word > body->closer;
    }
    return is_mentioned && (body || entries->stage == STAGE_FRAGMENT);
}

void return_stage_result(Rewrite *rewrite, Stage stage) {
    Entries entries = {.rewrite = rewrite, .stage = stage};
    if (!rewrite->effect || !survey(&entries))
        return;
    entries.entry = rewrite_fresh_name(rewrite, stage_key(stage));
    entries.variable = rewrite_fresh_name(rewrite, stage == STAGE_VERTEX ? "clipPosition" : "fragColor");
    if (entries.is_global)
        declare_global(&entries);
    EACH_WORD (word, rewrite) {
        const Word *body = main_body(word, stage);
        const Word *end = result_end(word, stage);
        if (body) {
            convert_main(&entries, word, body);
            name_entry_in_passes(&entries, word);
        } else if (end && !map_get(&entries.returned, (uintptr_t)word)) {
            rewrite_words(rewrite, word, end, entries.variable);
        }
    }
}
