#include "convert/plain_edits.h"

const Word *declared_name(const Word *word) {
    while (word->part &&
           (word->depth || word->kind != TOKEN_WORD || (word->atom >= A_CONST && word->atom <= A_HIGHP)))
        word++;
    return word[1].atom == A_LBRACE || !word->part ? word : word + 1;
}

static void need_extension(Translation *work, const char *name) {
    VEC_EACH (const char *, known, &work->extensions)
        if (text_equal(*known, name))
            return;
    VEC_PUSH(work->rewrite->arena, &work->extensions, name);
}

// The nearest declaration before the call decides, so that a parameter wins over a uniform.
static bool samples_cube(const Word *call) {
    for (const Word *word = call; word->part; word--)
        if (word->atom == call[2].atom && word_is_declared(word))
            return word_is(word - 1, "samplerCube");
    return false;
}

static void restore_texture_call(Translation *work, const Word *call) {
    const char *variant = word_text(call) + strlen("texture");
    bool needs_extension =
        strstr(variant, "Grad") || (strstr(variant, "Lod") && work->stage == STAGE_FRAGMENT);
    if (needs_extension)
        need_extension(work, "GL_EXT_shader_texture_lod");
    rewrite_word(work->rewrite, call,
                 arena_printf(work->rewrite->arena, "texture%s%s%s", samples_cube(call) ? "Cube" : "2D",
                              variant, needs_extension ? "EXT" : ""));
}

static bool is_output(const Translation *work, const Word *word) {
    return work->stage == STAGE_FRAGMENT && word->atom == A_OUT && word_is_at_file_scope(word) &&
           word_next(word, A_SEMICOLON);
}

// A narrower output is the first components of the built-in one.
static void restore_output(Translation *work, const Word *keyword, bool is_only) {
    Rewrite *rewrite = work->rewrite;
    const Word *layout = layout_before_word(keyword);
    const Word *name = declared_name(keyword);
    Type type = type_named(name[-1].atom);
    const char *location = layout && layout[2].atom == A_LOCATION ? word_text(layout + 4) : "0";
    bool is_array = name[1].atom == A_LBRACKET;
    if (type.base != TYPE_FLOAT || (is_array && (type.rows < 4 || !text_equal(location, "0"))))
        return;
    bool is_colour = is_only && !is_array && text_equal(location, "0");
    if (!is_colour)
        need_extension(work, "GL_EXT_draw_buffers");
    const char *target = is_colour  ? "gl_FragColor"
                         : is_array ? "gl_FragData"
                                    : arena_printf(rewrite->arena, "gl_FragData[%s]", location);
    rewrite_delete(rewrite, layout ? layout : keyword, word_next(keyword, A_SEMICOLON));
    const Word *hidden_until = NULL;
    for (const Word *word = name + 1; word->part; word++) {
        if (word->atom != name->atom || word[-1].atom == A_DOT || (hidden_until && word <= hidden_until))
            continue;
        if (word_is_declared(word))
            hidden_until = declaration_scope_end(word);
        else
            rewrite_word(
                rewrite, word,
                arena_printf(rewrite->arena, "%s%.*s", target, type.rows < 4 ? type.rows + 1 : 0, ".rgb"));
    }
}

// The members become uniforms, or with an instance name a struct, whose members the host finds by name.
static void unpack_block(Translation *work, const Word *keyword) {
    Rewrite *rewrite = work->rewrite;
    const Word *open = keyword + 2;
    const Word *close = open->closer;
    bool has_instance = close[1].kind == TOKEN_WORD;
    diagnose(work->tasks, &rule_conversion_task, words_origin(rewrite, keyword + 1, keyword + 1),
             "ES 1.00 has no uniform blocks, so the host program must set the members of `%s` one by one%s",
             word_text(keyword + 1),
             has_instance ? arena_printf(rewrite->arena, ", as `%s.NAME`", word_text(close + 1)) : "");
    if (has_instance) {
        rewrite_word(rewrite, keyword, "struct");
        rewrite_word(rewrite, close, arena_printf(rewrite->arena, "};\nuniform %s", word_text(keyword + 1)));
        return;
    }
    const Word *layout = layout_before_word(keyword);
    rewrite_delete(rewrite, layout ? layout : keyword, open);
    rewrite_delete(rewrite, close, close + 1);
    for (const Word *word = open + 1; word < close; word++)
        if (word_is(word - 1, "{ ;"))
            rewrite_bytes(rewrite, word->start, word->start, "uniform ");
}

static void restore_word(Translation *work, const Word *word) {
    Rewrite *rewrite = work->rewrite;
    const BuiltinFunction *builtin = word[1].atom == A_LPAREN ? builtin_function(word->atom) : NULL;
    const char *text = word_text(word);
    if (builtin &&
        word_is(word, "texture textureProj textureLod textureProjLod textureGrad textureProjGrad")) {
        restore_texture_call(work, word);
    } else if (builtin && builtin->es100_extension) {
        need_extension(work, builtin->es100_extension);
    } else if (word_is(word, "gl_FragDepth")) {
        need_extension(work, "GL_EXT_frag_depth");
        rewrite_word(rewrite, word, "gl_FragDepthEXT");
    } else if (word->kind == TOKEN_NUMBER && strchr(text, '.') && strchr("fF", text[strlen(text) - 1])) {
        rewrite_bytes(rewrite, word->end - 1, word->end, "");
    } else if (word->atom == A_SMOOTH) {
        rewrite_delete(rewrite, word, word);
    } else if (word->atom == A_UNIFORM && word[2].atom == A_LBRACE && word[2].closer) {
        unpack_block(work, word);
    } else if (word_is_at_file_scope(word) &&
               (word->atom == A_IN || (word->atom == A_OUT && work->stage == STAGE_VERTEX))) {
        rewrite_word(rewrite, word,
                     word->atom == A_IN && work->stage == STAGE_VERTEX ? "attribute" : "varying");
    }
}

void restore_legacy_words(Translation *work) {
    size_t outputs = 0;
    EACH_WORD(word, work->rewrite)
    outputs += is_output(work, word);
    EACH_WORD(word, work->rewrite) {
        if (is_output(work, word))
            restore_output(work, word, outputs == 1);
        else if (word->part)
            restore_word(work, word);
    }
}
