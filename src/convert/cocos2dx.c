// The shaders of cocos2d-x 3.x and 4.0, as the programs of an effect.
#include "convert/conversion.h"

static const char sprite_manifest[] = "CCEffect %{\n"
                                      "  techniques:\n"
                                      "  - passes:\n"
                                      "    - vert: vs\n"
                                      "      frag: fs\n"
                                      "      depthStencilState: { depthTest: false, depthWrite: false }\n"
                                      "      rasterizerState: { cullMode: none }\n"
                                      "      blendState:\n"
                                      "        targets:\n"
                                      "        - blend: true\n"
                                      "          blendSrc: src_alpha\n"
                                      "          blendDst: one_minus_src_alpha\n"
                                      "          blendDstAlpha: one_minus_src_alpha\n"
                                      "}%\n";

static const char sprite_vertex[] = "attribute vec3 a_position;\n"
                                    "attribute vec2 a_texCoord;\n"
                                    "attribute vec4 a_color;\n"
                                    "varying vec2 v_texCoord;\n"
                                    "varying vec4 v_fragmentColor;\n"
                                    "\n"
                                    "void main() {\n"
                                    "  v_texCoord = a_texCoord;\n"
                                    "  v_fragmentColor = a_color;\n"
                                    "  gl_Position = CC_PMatrix * vec4(a_position, 1.0);\n"
                                    "}\n";

static const char sprite_fragment[] =
    "varying vec2 v_texCoord;\n"
    "varying vec4 v_fragmentColor;\n"
    "\n"
    "void main() {\n"
    "  gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);\n"
    "}\n";

static void write_program(Buffer *out, const char *name, const Source *source, const char *supplied) {
    const char *text = source ? source->text + source->start : supplied;
    const char *end = source ? source->text + source->length : supplied + strlen(supplied);
    buffer_printf(out, "\nCCProgram %s %%{\n  precision highp float;\n\n", name);
    while (text < end) {
        size_t length = 0;
        while (text + length < end && !is_line_end(text[length]))
            length++;
        buffer_puts(out, length ? "  " : "");
        buffer_append(out, text, length);
        buffer_putc(out, '\n');
        text += length + (text_starts_with(text + length, "\r\n") ? 2 : 1);
    }
    buffer_puts(out, "}%\n");
}

Bytes wrap_in_effect(Arena *arena, const Source *vertex, const Source *fragment) {
    Buffer effect = {.arena = arena};
    buffer_puts(&effect, sprite_manifest);
    write_program(&effect, "vs", vertex, sprite_vertex);
    write_program(&effect, "fs", fragment, sprite_fragment);
    const char *text =
        edit_text(arena, &(Edit){.source = fragment ? fragment : vertex, .text = buffer_text(&effect)});
    return (Bytes){text, strlen(text)};
}

// What the engine's prelude declared. A `#define` keeps the name where the value is more than a word.
static const struct {
    const char *names, *value, *task;
} built_ins[] = {
    {"CC_PMatrix CC_MVPMatrix u_MVPMatrix", "cc_matViewProj", NULL},
    {"CC_MVMatrix", "mat4(1.0)",
     "a sprite's vertices arrive in world space, so `CC_MVMatrix` is the identity"},
    {"CC_NormalMatrix", "mat3(1.0)",
     "a sprite's vertices arrive in world space, so `CC_NormalMatrix` is the identity"},
    {"CC_Time", "(cc_time.x * vec4(0.1, 1.0, 2.0, 4.0))", NULL},
    {"CC_SinTime", "vec4(cc_time.x * vec3(0.125, 0.25, 0.5), sin(cc_time.x))", NULL},
    {"CC_CosTime", "vec4(cc_time.x * vec3(0.125, 0.25, 0.5), cos(cc_time.x))", NULL},
    {"CC_Random01", "fract(sin((cc_time.z + 1.0) * vec4(12.9898, 78.233, 39.425, 27.157)) * 43758.5453)",
     "`CC_Random01` is now a hash of the frame count, the same for every sprite in a frame"},
};

// Returns whether the word is the name in a declaration of its own, which is then deleted.
static bool drop_declaration(Rewrite *rewrite, const Word *name) {
    const Word *keyword = name - 2 - is_precision(name[-2].atom);
    bool is_declared = keyword->atom == A_UNIFORM && name[1].atom == A_SEMICOLON;
    if (is_declared)
        rewrite_delete(rewrite, keyword, name + 1);
    return is_declared;
}

static void replace_values(Conversion *work, Rewrite *rewrite, const Part *part, Strings *lines) {
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        const Word *first = part_find(part, built_ins[i].names);
        bool is_macro = strchr(built_ins[i].value, '(') != NULL;
        if (!first)
            continue;
        if (!lines->count)
            VEC_PUSH(work->arena, lines, "#include <builtin/uniforms/cc-global>");
        if (is_macro)
            VEC_PUSH(work->arena, lines,
                     arena_printf(work->arena, "#define %s %s", word_text(first), built_ins[i].value));
        if (built_ins[i].task)
            leave_task(work, word_text(first), "%s", built_ins[i].task);
        EACH_WORD_IN(word, part)
        if (word_is(word, built_ins[i].names) && !drop_declaration(rewrite, word) && !is_macro)
            rewrite_word(rewrite, word, built_ins[i].value);
    }
}

static void replace_samplers(Conversion *work, Rewrite *rewrite, const Part *part, const char *const names[4],
                             Strings *lines) {
    for (int unit = 0; unit < 4; unit++) {
        const char *old_name = arena_printf(work->arena, "CC_Texture%d", unit);
        if (!part_find(part, old_name))
            continue;
        VEC_PUSH(work->arena, lines,
                 unit ? arena_printf(work->arena, "uniform sampler2D %s;", names[unit])
                      : sprite_texture_declaration(work));
        EACH_WORD_IN(word, part)
        if (word_is(word, old_name) && !drop_declaration(rewrite, word))
            rewrite_word(rewrite, word, names[unit]);
    }
}

void replace_cocos2dx_uniforms(Conversion *work, Rewrite *rewrite) {
    const char *const samplers[] = {"cc_spriteTexture", rewrite_fresh_name(rewrite, "u_texture1"),
                                    rewrite_fresh_name(rewrite, "u_texture2"),
                                    rewrite_fresh_name(rewrite, "u_texture3")};
    VEC_EACH (const Part, part, &rewrite->parts) {
        Strings lines = {0};
        replace_values(work, rewrite, part, &lines);
        replace_samplers(work, rewrite, part, samplers, &lines);
        if (lines.count)
            rewrite_lines_on_top(rewrite, part, text_join(work->arena, &lines, "\n"));
    }
    // In 4.0 a shader declares the sprite's texture itself.
    const Word *own = rewrite_find(rewrite, "CC_Texture0") ? NULL : rewrite_find(rewrite, "u_texture u_tex0");
    if (own)
        adopt_sprite_texture(work, rewrite, word_text(own));
    if (rewrite_find(rewrite, "gl_FragCoord"))
        leave_task(work, "gl_FragCoord", "`gl_FragCoord` counts rows from the top on Vulkan and Metal");
}
