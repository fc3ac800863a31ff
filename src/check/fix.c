#include "check/fix.h"

#include "base/path.h"

enum { MOST_ROUNDS = 20 };

// One file's share of a round.
typedef struct {
    const Source *source;
    const char *path;
    Bytes before, after;
    Edits edits;
    bool *claimed; // for each byte, and the end
    size_t fixes;
} Draft;

typedef struct {
    Arena *arena;
    Session *session;
    Inputs *inputs;
    FixOptions options;
    Map input_paths;
    Map frozen; // the files that may not be fixed any further
    Map positions;
    FixResult result;
} Fixer;

typedef struct {
    Arena arena;
    Map by_path, accepted;
    VEC(Draft *) drafts;
} Round;

static uint64_t path_key(Arena *arena, const char *path) {
    return hash_string(path_absolute(arena, path));
}

static Draft *draft_for(Fixer *fixer, Round *round, const Source *source) {
    Draft *draft = map_get(&round->by_path, (uintptr_t)source);
    if (draft)
        return draft;
    uint64_t key = path_key(&round->arena, source->path);
    if (source->is_engine || map_get(&fixer->frozen, key) ||
        (fixer->options.only_inputs && !map_get(&fixer->input_paths, key)))
        return NULL;
    draft = map_get(&round->by_path, key);
    if (!draft) {
        draft = ARENA_NEW(&round->arena, Draft);
        *draft =
            (Draft){.source = source,
                    .path = arena_strdup(fixer->arena, source->path),
                    .before = {arena_strndup(fixer->arena, source->text, source->length), source->length},
                    .claimed = ARENA_ARRAY(&round->arena, bool, source->length + 1)};
        map_put(&round->arena, &round->by_path, key, draft);
        VEC_PUSH(&round->arena, &round->drafts, draft);
    }
    map_put(&round->arena, &round->by_path, (uintptr_t)source, draft);
    return draft;
}

static uint64_t edit_key(const Draft *draft, const Edit *edit) {
    return hash_mix(hash_mix(hash_string(edit->text), (uintptr_t)draft),
                    (uint64_t)edit->start << 32 | edit->end);
}

static size_t claim_length(const Edit *edit) {
    return edit->end > edit->start ? edit->end - edit->start : 1;
}

// A fix goes in whole or waits for the next round. An edit that another fix has already made is no obstacle.
static void accept_fix(Fixer *fixer, Round *round, const Diagnostic *finding) {
    Draft *draft = NULL;
    VEC_EACH (const Edit, edit, &finding->fix) {
        draft = draft_for(fixer, round, edit->source);
        if (!draft || (!map_get(&round->accepted, edit_key(draft, edit)) &&
                       memchr(draft->claimed + edit->start, true, claim_length(edit))))
            return;
    }
    VEC_EACH (const Edit, edit, &finding->fix) {
        draft = draft_for(fixer, round, edit->source);
        if (!map_add(&round->arena, &round->accepted, edit_key(draft, edit)))
            continue;
        memset(draft->claimed + edit->start, true, claim_length(edit));
        VEC_PUSH(&round->arena, &draft->edits, (Edit){draft->source, edit->start, edit->end, edit->text});
    }
    if (draft)
        draft->fixes++;
}

// Returns whether any text changed.
static bool apply_fixes(Fixer *fixer, Round *round) {
    VEC_EACH (const Input, input, fixer->inputs)
        VEC_EACH (Diagnostic *const, finding, &input->diagnostics)
            if (fixer->options.unsafe || (*finding)->fix_safety == FIX_SAFE)
                accept_fix(fixer, round, *finding);
    size_t kept = 0;
    VEC_EACH (Draft *const, entry, &round->drafts) {
        Draft *draft = *entry;
        draft->after = edits_apply(fixer->arena, draft->source, &draft->edits);
        if (draft->after.length == draft->before.length &&
            memcmp(draft->after.data, draft->before.data, draft->after.length) == 0)
            continue;
        chunk_store_override(&fixer->session->workspace.store, draft->path, draft->after);
        round->drafts.items[kept++] = draft;
    }
    round->drafts.count = kept;
    return kept > 0;
}

static void check_again(Fixer *fixer) {
    inputs_release(fixer->inputs);
    VEC_EACH (Input, input, fixer->inputs)
        *input = (Input){.file = input->file, .settings = input->settings};
    check_inputs(fixer->session, fixer->inputs, fixer->options.run);
}

// A file that did not import hides its other faults, so it cannot get worse.
static bool is_worse(Health before, Health after) {
    return !before.refused && (after.refused || (after.failing & ~before.failing) ||
                               (after.fragile & ~before.fragile & ~before.failing));
}

// Returns whether any input got worse, after freezing the files that it is made of.
static bool freeze_regressions(Fixer *fixer, const Health *before) {
    bool any = false;
    for (size_t i = 0; i < fixer->inputs->count; i++) {
        const Input *input = &fixer->inputs->items[i];
        if (!is_worse(before[i], input->health))
            continue;
        any = true;
        map_add(fixer->arena, &fixer->frozen, path_key(fixer->arena, input->file.path));
        VEC_EACH (const char *const, chunk, &input->chunk_paths)
            map_add(fixer->arena, &fixer->frozen, hash_string(*chunk));
    }
    return any;
}

static void record(Fixer *fixer, const Draft *draft) {
    uint64_t key = path_key(fixer->arena, draft->path);
    if (!map_get(&fixer->positions, key)) {
        map_put_index(fixer->arena, &fixer->positions, key, fixer->result.files.count);
        VEC_PUSH(fixer->arena, &fixer->result.files,
                 (FixedFile){.path = draft->path, .before = draft->before});
    }
    fixer->result.files.items[map_index(&fixer->positions, key)].after = draft->after;
    fixer->result.fixes += draft->fixes;
}

static bool run_round(Fixer *fixer) {
    Round round = {0};
    Health *before = ARENA_ARRAY(&round.arena, Health, fixer->inputs->count);
    for (size_t i = 0; i < fixer->inputs->count; i++)
        before[i] = fixer->inputs->items[i].health;
    bool changed = apply_fixes(fixer, &round);
    if (changed)
        check_again(fixer);
    if (changed && freeze_regressions(fixer, before)) {
        VEC_EACH (Draft *const, draft, &round.drafts)
            chunk_store_override(&fixer->session->workspace.store, (*draft)->path, (*draft)->before);
        check_again(fixer);
    } else {
        VEC_EACH (Draft *const, draft, &round.drafts)
            record(fixer, *draft);
    }
    arena_release(&round.arena);
    return changed;
}

FixResult check_and_fix(Arena *arena, Session *session, Inputs *inputs, FixOptions options) {
    Fixer fixer = {.arena = arena, .session = session, .inputs = inputs, .options = options};
    VEC_EACH (const Input, input, inputs)
        map_add(arena, &fixer.input_paths, path_key(arena, input->file.path));
    check_inputs(session, inputs, options.run);
    for (size_t round = 0; round < MOST_ROUNDS && run_round(&fixer);)
        round++;
    return fixer.result;
}
