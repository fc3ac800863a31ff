#include "check/fix.h"

#include "base/path.h"

enum { MOST_ROUNDS = 40 };

// A file that some finding has a fix for.
typedef struct {
    uint64_t key; // the hash of its absolute path
    bool is_allowed;
    // Once its fixes have done harm, they are tried one rule a round, so that only the harmful are lost.
    bool is_suspect;
    Map banned_rules;
    size_t position; // among the results; MAP_NO_INDEX until it changes
} File;

// One file's share of a round.
typedef struct {
    File *file;
    const Source *source;
    FixedFile change;
    Edits edits;
    Map edit_hashes;
    bool *claimed;    // for each byte, and the end
    const Rule *rule; // of its latest fix
    size_t fixes;
    bool is_blamed;
} Draft;

typedef struct {
    Arena *arena;
    Session *session;
    Inputs *inputs;
    FixOptions options;
    Map input_keys, files;
    FixResult result;
} Fixer;

typedef struct {
    Arena arena;
    Map drafts_by_source, drafts_by_key; // Several inputs may each have read the same file.
    VEC(Draft *) drafts;
} Round;

static uint64_t path_key(Arena *arena, const char *path) {
    return hash_string(path_absolute(arena, path));
}

static bool is_under(const char *path, const char *folder) {
    return folder && text_starts_with(path, folder) && path[strlen(folder)] == '/';
}

static File *file_for(Fixer *fixer, Arena *scratch, const Source *source) {
    const char *path = path_absolute(scratch, source->path);
    uint64_t key = hash_string(path);
    File *file = map_get(&fixer->files, key);
    if (file)
        return file;
    bool is_wanted = !fixer->options.only_inputs || map_get(&fixer->input_keys, key) ||
                     is_under(path, fixer->options.also_under);
    file = ARENA_NEW(fixer->arena, File);
    *file = (File){.key = key, .is_allowed = is_wanted && !source->is_engine, .position = MAP_NO_INDEX};
    map_put(fixer->arena, &fixer->files, key, file);
    return file;
}

static Draft *draft_for(Fixer *fixer, Round *round, const Source *source) {
    Draft *draft = map_get(&round->drafts_by_source, (uintptr_t)source);
    if (draft)
        return draft;
    File *file = file_for(fixer, &round->arena, source);
    draft = map_get(&round->drafts_by_key, file->key);
    if (!draft) {
        draft = ARENA_NEW(&round->arena, Draft);
        *draft = (Draft){file, source, .claimed = ARENA_ARRAY(&round->arena, bool, source->length + 1)};
        map_put(&round->arena, &round->drafts_by_key, file->key, draft);
        VEC_PUSH(&round->arena, &round->drafts, draft);
    }
    map_put(&round->arena, &round->drafts_by_source, (uintptr_t)source, draft);
    return draft;
}

static size_t claim_length(const Edit *edit) {
    return edit->end > edit->start ? edit->end - edit->start : 1;
}

// An edit that another fix has already made is no obstacle.
static bool draft_takes(const Draft *draft, const Rule *rule, const Edit *edit) {
    const File *file = draft->file;
    if (!file->is_allowed || map_get(&file->banned_rules, (uintptr_t)rule))
        return false;
    if (file->is_suspect && draft->rule && draft->rule != rule)
        return false;
    return map_get(&draft->edit_hashes, edit_hash(edit)) ||
           !memchr(draft->claimed + edit->start, true, claim_length(edit));
}

// A fix goes in whole, or waits for the next round.
static void accept_fix(Fixer *fixer, Round *round, const Diagnostic *finding) {
    VEC_EACH (const Edit, edit, &finding->fix)
        if (!draft_takes(draft_for(fixer, round, edit->source), finding->rule, edit))
            return;
    VEC_EACH (const Edit, edit, &finding->fix) {
        Draft *draft = draft_for(fixer, round, edit->source);
        draft->rule = finding->rule;
        draft->fixes += edit == finding->fix.items;
        if (!map_add(&round->arena, &draft->edit_hashes, edit_hash(edit)))
            continue;
        memset(draft->claimed + edit->start, true, claim_length(edit));
        VEC_PUSH(&round->arena, &draft->edits, (Edit){draft->source, edit->start, edit->end, edit->text});
    }
}

static void show_session(const Fixer *fixer, const char *path, Bytes text) {
    chunk_store_override(&fixer->session->workspace.store, path, text);
}

// Returns whether the text changed.
static bool apply_draft(const Fixer *fixer, Draft *draft) {
    const Source *source = draft->source;
    Bytes before = {source->text, source->length};
    Bytes after = draft->edits.count ? edits_apply(fixer->arena, source, &draft->edits) : before;
    if (texts_equal(before, after))
        return false;
    before.data = arena_strndup(fixer->arena, before.data, before.length);
    draft->change = (FixedFile){arena_strdup(fixer->arena, source->path), before, after};
    show_session(fixer, draft->change.path, after);
    return true;
}

// Leaves the round with the drafts that changed a text.
static void apply_fixes(Fixer *fixer, Round *round) {
    VEC_EACH (const Input, input, fixer->inputs)
        VEC_EACH (Diagnostic *const, finding, &input->diagnostics)
            if (fixer->options.unsafe || (*finding)->fix_safety == FIX_SAFE)
                accept_fix(fixer, round, *finding);
    size_t kept = 0;
    VEC_EACH (Draft *const, draft, &round->drafts)
        if (apply_draft(fixer, *draft))
            round->drafts.items[kept++] = *draft;
    round->drafts.count = kept;
}

// NULL unless the file changed in this round.
static Draft *changed_draft(const Round *round, uint64_t key) {
    Draft *draft = map_get(&round->drafts_by_key, key);
    return draft && draft->change.path ? draft : NULL;
}

// Only an effect knows every file that its result depends on.
static bool is_stale(Round *round, const Input *input) {
    VEC_EACH (const char *const, chunk, &input->chunk_paths)
        if (changed_draft(round, hash_string(*chunk)))
            return true;
    return input_kind(input->file.path) != INPUT_EFFECT ||
           changed_draft(round, path_key(&round->arena, input->file.path));
}

static void check_again(Fixer *fixer, Round *round) {
    VEC_EACH (Input, input, fixer->inputs) {
        if (!is_stale(round, input))
            continue;
        arena_release(&input->arena);
        *input = (Input){.file = input->file, .settings = input->settings};
    }
    check_inputs(fixer->session, fixer->inputs, fixer->options.run);
}

// A file that did not import hides its other faults, so it cannot get worse.
static bool is_worse(Health before, Health after) {
    if (before.refused)
        return false;
    TargetSet newly_failing = after.failing & ~before.failing;
    TargetSet newly_fragile = after.fragile & ~before.fragile & ~before.failing;
    return after.refused || newly_failing || newly_fragile;
}

// Returns whether the file changed in this round.
static bool blame(const Round *round, uint64_t key) {
    Draft *draft = changed_draft(round, key);
    if (draft)
        draft->is_blamed = true;
    return draft != NULL;
}

// Returns whether any input got worse, after marking the drafts that may have made it so.
static bool find_harm(const Fixer *fixer, Round *round, const Health *before) {
    bool is_harmed = false;
    bool is_explained = false;
    for (size_t i = 0; i < fixer->inputs->count; i++) {
        const Input *input = &fixer->inputs->items[i];
        if (!is_worse(before[i], input->health))
            continue;
        is_harmed = true;
        is_explained |= blame(round, path_key(&round->arena, input->file.path));
        VEC_EACH (const char *const, chunk, &input->chunk_paths)
            is_explained |= blame(round, hash_string(*chunk));
    }
    // A material suffers from its effect, and a plain shader from its partner.
    VEC_EACH (Draft *const, draft, &round->drafts)
        (*draft)->is_blamed |= is_harmed && !is_explained;
    return is_harmed;
}

static void take_back(Fixer *fixer, const Draft *draft) {
    show_session(fixer, draft->change.path, draft->change.before);
    File *file = draft->file;
    if (draft->is_blamed && file->is_suspect)
        map_add(fixer->arena, &file->banned_rules, (uintptr_t)draft->rule);
    file->is_suspect |= draft->is_blamed;
}

static void keep(Fixer *fixer, const Draft *draft) {
    FixResult *result = &fixer->result;
    if (draft->file->position < result->files.count) {
        result->files.items[draft->file->position].after = draft->change.after;
    } else {
        draft->file->position = result->files.count;
        VEC_PUSH(fixer->arena, &result->files, draft->change);
    }
    result->fixes += draft->fixes;
}

// Returns whether there was any fix to try.
static bool run_round(Fixer *fixer) {
    Round round = {0};
    Health *before = ARENA_ARRAY(&round.arena, Health, fixer->inputs->count);
    for (size_t i = 0; i < fixer->inputs->count; i++)
        before[i] = fixer->inputs->items[i].health;
    apply_fixes(fixer, &round);
    bool has_tried = round.drafts.count > 0;
    if (has_tried)
        check_again(fixer, &round);
    bool is_harmful = find_harm(fixer, &round, before);
    VEC_EACH (Draft *const, draft, &round.drafts) {
        if (is_harmful)
            take_back(fixer, *draft);
        else
            keep(fixer, *draft);
    }
    if (is_harmful)
        check_again(fixer, &round);
    arena_release(&round.arena);
    return has_tried;
}

FixResult check_and_fix(Arena *arena, Session *session, Inputs *inputs, FixOptions options) {
    Fixer fixer = {.arena = arena, .session = session, .inputs = inputs, .options = options};
    VEC_EACH (const Input, input, inputs)
        map_add(arena, &fixer.input_keys, path_key(arena, input->file.path));
    check_inputs(session, inputs, options.run);
    size_t rounds = 0;
    while (rounds < MOST_ROUNDS && run_round(&fixer))
        rounds++;
    return fixer.result;
}
