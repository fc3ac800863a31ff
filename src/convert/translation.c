#include "convert/translation.h"

#include "convert/tasks.h"

const Word *declared_name(const Word *qualifier) {
    const Word *word = qualifier;
    while (word->part && (word->depth || word->kind != TOKEN_WORD || is_qualifier_word(word->atom)))
        word++;
    return word[1].atom == A_LBRACE || !word->part ? word : word + 1;
}

// Whether the format takes that item of a `layout` on a declaration with that keyword.
static bool takes_item(const Translation *work, const Word *item, const Word *keyword) {
    int version = work->to->version;
    if (version == 100 || item->atom == A_SET)
        return false;
    if (version == 310 || version == 450 || !word_is(item, "location binding"))
        return true;
    return item->atom == A_LOCATION && keyword->atom == (work->shader->stage == STAGE_VERTEX ? A_IN : A_OUT);
}

static bool is_bound_by_host(const Translation *work, const Word *keyword) {
    return keyword->atom == A_UNIFORM || (keyword->atom == A_IN && work->shader->stage == STAGE_VERTEX);
}

// ES 1.00 has no declaration for these, so their layouts are deleted along with them.
static bool is_undeclared_in_es100(const Translation *work, const Word *keyword) {
    const Word *block_end = keyword[2].atom == A_LBRACE ? keyword[2].closer : NULL;
    return (keyword->atom == A_OUT && work->shader->stage == STAGE_FRAGMENT) ||
           (block_end && block_end[1].atom == A_SEMICOLON);
}

static void trim_layout(Translation *work, const Word *layout) {
    Rewrite *rewrite = work->rewrite;
    const Word *close = layout[1].closer;
    const Word *keyword = close + 1;
    while (is_qualifier_word(keyword->atom) && !word_is(keyword, "uniform buffer in out"))
        keyword++;
    if (work->to->version == 100 && is_undeclared_in_es100(work, keyword))
        return;
    Phrases items = bracketed_items(rewrite->arena, layout + 1);
    Strings kept = {0};
    VEC_EACH (const Phrase, item, &items) {
        const char *code = words_code(rewrite, item->first, item->last);
        if (takes_item(work, item->first, keyword))
            VEC_PUSH(rewrite->arena, &kept, code);
        else if (word_is(item->first, "location binding") && is_bound_by_host(work, keyword))
            diagnose(&work->tasks, &rule_conversion_task, words_origin(rewrite, item->first, item->last),
                     "%s cannot state `%s`, so the host program must bind `%s` by name", work->to->name, code,
                     word_text(declared_name(keyword)));
    }
    if (!kept.count || kept.count < items.count)
        rewrite_layout(rewrite, layout, &kept);
}

static void declare_precision(Translation *work, Map *stated, Atom type) {
    Arena *arena = work->rewrite->arena;
    if (map_add(arena, stated, type))
        VEC_PUSH(arena, &work->declarations, arena_printf(arena, "precision highp %s;", atom_text(type)));
}

// Desktop GLSL needs no precision, and works at the highest.
static void declare_precisions(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    Map stated = {0};
    EACH_MENTION (keyword, rewrite, A_PRECISION)
        map_add(rewrite->arena, &stated, keyword[2].atom);
    if (work->shader->stage == STAGE_FRAGMENT) {
        declare_precision(work, &stated, A_FLOAT);
        if (rewrite_find(rewrite, "int uint ivec2 ivec3 ivec4 uvec2 uvec3 uvec4"))
            declare_precision(work, &stated, A_INT);
    }
    EACH_WORD (word, rewrite)
        if (work->to->version > 100 && word_is_type(word) && type_named(word->atom).base == TYPE_OPAQUE &&
            !word_is(word, "sampler2D samplerCube"))
            declare_precision(work, &stated, word->atom);
}

static const char *profile_of(const Format *format) {
    if (format->version == 100)
        return "";
    return format->is_es ? " es" : " core";
}

// ES wants the version on the very first line, without a byte order mark, and extensions before any code.
static void write_header(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    const Part *part = rewrite->parts.items;
    Buffer header = {.arena = rewrite->arena};
    buffer_printf(&header, "#version %d%s\n", work->to->version, profile_of(work->to));
    VEC_EACH (const char *, extension, &work->extensions)
        buffer_printf(&header, "#extension %s : enable\n", *extension);
    const char *declarations = text_join(rewrite->arena, &work->declarations, "\n");
    bool has_settings = rewrite_find(rewrite, "precision extension") != NULL;
    if (*declarations && !has_settings)
        buffer_printf(&header, "%s\n", declarations);
    rewrite_bytes(rewrite, 0, rewrite->source->start, buffer_text(&header));
    if (starts_directive(part->first, A_VERSION)) {
        Edit deletion = edit_delete(words_origin(rewrite, part->first, part->first->closer));
        uint32_t start = deletion.start > rewrite->source->start ? deletion.start : rewrite->source->start;
        rewrite_bytes(rewrite, start, deletion.end, "");
    }
    if (*declarations && has_settings)
        rewrite_lines_on_top(rewrite, part, declarations);
}

Translation translate_words(Arena *arena, const Source *source, const PlainShader *shader, const Format *to) {
    Translation work = {rewrite_of_code(arena, source), shader, to, .tasks = {.arena = arena}};
    if (to->is_es && !shader->is_es)
        declare_precisions(&work);
    if (to->version > 100)
        replace_legacy_words(&work);
    else
        restore_legacy_words(&work);
    EACH_MENTION (layout, work.rewrite, A_LAYOUT)
        if (call_end(layout) && !layout->depth)
            trim_layout(&work, layout);
    write_header(&work);
    return work;
}
