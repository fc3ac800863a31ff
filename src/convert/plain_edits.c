#include "convert/plain_edits.h"

static bool has_explicit_slots(const Format *format) {
    return format->version == 310 || format->version == 450;
}

// Whether the format takes that layout qualifier on a declaration with that keyword.
static bool takes_qualifier(const Translation *work, const Word *qualifier, const Word *keyword) {
    if (work->to->version == 100 || qualifier->atom == A_SET)
        return false;
    if (has_explicit_slots(work->to) || (qualifier->atom != A_LOCATION && qualifier->atom != A_BINDING))
        return true;
    return qualifier->atom == A_LOCATION && keyword->atom == (work->stage == STAGE_VERTEX ? A_IN : A_OUT);
}

static void trim_layout(Translation *work, const Word *layout) {
    Rewrite *rewrite = work->rewrite;
    const Word *close = layout[1].closer;
    const Word *keyword = close + 1;
    while (keyword->atom > A_INOUT && keyword->atom <= A_HIGHP)
        keyword++;
    // These go together with their declarations.
    bool is_block = keyword[2].atom == A_LBRACE && keyword[2].closer;
    if (work->to->version == 100 && ((keyword->atom == A_OUT && work->stage == STAGE_FRAGMENT) ||
                                     (is_block && keyword[2].closer[1].atom == A_SEMICOLON)))
        return;
    Strings kept = {0};
    bool is_trimmed = false;
    for (const Word *first = layout + 2; first < close;) {
        const Word *comma = word_next(first, A_COMMA);
        const Word *end = comma && comma < close ? comma : close;
        bool is_taken = takes_qualifier(work, first, keyword);
        if (is_taken)
            VEC_PUSH(rewrite->arena, &kept, words_code(rewrite, first, end - 1));
        else if (word_is(first, "location binding") &&
                 (keyword->atom == A_UNIFORM || (keyword->atom == A_IN && work->stage == STAGE_VERTEX)))
            diagnose(work->tasks, &rule_conversion_task, words_origin(rewrite, first, end - 1),
                     "%s cannot state `%s`, so the host program must bind `%s` by name", work->to->name,
                     words_code(rewrite, first, end - 1), word_text(declared_name(keyword)));
        is_trimmed |= !is_taken;
        first = end + 1;
    }
    if (kept.count && is_trimmed)
        rewrite_words(rewrite, layout + 2, close - 1, text_join(rewrite->arena, &kept, ", "));
    else if (is_trimmed)
        rewrite_delete(rewrite, layout, close);
}

// Desktop GLSL needs no precision, and works at the highest.
static void declare_precisions(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    Map stated = {0};
    EACH_WORD(word, rewrite)
    if (word->atom == A_PRECISION)
        map_add(rewrite->arena, &stated, word[2].atom);
    if (work->stage == STAGE_FRAGMENT && !map_get(&stated, A_FLOAT))
        VEC_PUSH(rewrite->arena, &work->declarations, "precision highp float;");
    if (work->stage == STAGE_FRAGMENT && !map_get(&stated, A_INT) &&
        rewrite_find(rewrite, "int uint ivec2 ivec3 ivec4 uvec2 uvec3 uvec4"))
        VEC_PUSH(rewrite->arena, &work->declarations, "precision highp int;");
    EACH_WORD(word, rewrite)
    if (work->to->version > 100 && word_is_type(word) && type_named(word->atom).base == TYPE_OPAQUE &&
        !word_is(word, "sampler2D samplerCube") && map_add(rewrite->arena, &stated, word->atom))
        VEC_PUSH(rewrite->arena, &work->declarations,
                 arena_printf(rewrite->arena, "precision highp %s;", word_text(word)));
}

// ES wants the version on the very first line, and extensions before any code.
static void write_header(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    const Part *part = rewrite->parts.items;
    const Format *to = work->to;
    Buffer header = {.arena = rewrite->arena};
    buffer_printf(&header, "#version %d%s\n", to->version,
                  to->version == 100 ? ""
                  : to->is_es        ? " es"
                                     : " core");
    VEC_EACH (const char *, extension, &work->extensions)
        buffer_printf(&header, "#extension %s : enable\n", *extension);
    const Word *last_directive = NULL;
    for (const Word *word = part->first; word->directive; word = word->closer + 1)
        if (word_starts_directive(word, A_EXTENSION))
            last_directive = word;
    const char *declarations = text_join(rewrite->arena, &work->declarations, "\n");
    bool on_top = last_directive || part_find(part, "precision");
    if (work->declarations.count && !on_top)
        buffer_printf(&header, "%s\n", declarations);
    rewrite_bytes(rewrite, 0, rewrite->source->start, buffer_text(&header));
    if (word_starts_directive(part->first, A_VERSION)) {
        Edit deletion = edit_delete(words_origin(rewrite, part->first, part->first->closer));
        rewrite_bytes(rewrite,
                      deletion.start > rewrite->source->start ? deletion.start : rewrite->source->start,
                      deletion.end, "");
    }
    if (work->declarations.count && on_top)
        rewrite_lines_on_top(rewrite, part, declarations);
}

void translate_tokens(Translation *work) {
    if (work->to->is_es && !work->is_es)
        declare_precisions(work);
    if (work->to->version > 100)
        replace_legacy_words(work);
    else
        restore_legacy_words(work);
    EACH_WORD(word, work->rewrite)
    if (word->atom == A_LAYOUT && word[1].atom == A_LPAREN && word[1].closer && !word->depth)
        trim_layout(work, word);
    write_header(work);
}
