// What a conversion leaves for a person, each with its line in the result.
#include "convert/conversion.h"

#include "rules/repair_edits.h"

const Rule rule_conversion_task = {
    .name = "conversion-task",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A converted shader needs something that only a person can do",
    .why = "`ccfx convert` changes the shader alone. It cannot set what a script used to set, supply a "
           "vertex format, "
           "or know how many turns a loop really needs.",
    .flags = "convert --to creator3.8",
    .bad = {.file = "uniform float fade;\nvoid main() { gl_FragColor = vec4(fade); }\n", .extension = ".fsh"},
    .good = {.file = "const float fade = 0.5;\nvoid main() { gl_FragColor = vec4(fade); }\n",
             .extension = ".fsh"},
};

static Origin text_origin(const Source *source, const char *found, size_t length) {
    return (Origin){.source = source,
                    .offset = found ? (uint32_t)(found - source->text) : source->start,
                    .length = found ? (uint32_t)length : 0};
}

static Origin anchor_origin(const Rewrite *rewrite, const char *anchor) {
    Atom atom = atom_of(anchor);
    EACH_WORD(word, rewrite)
    if (word->atom == atom)
        return words_origin(rewrite, word, word);
    return text_origin(rewrite->source, strstr(rewrite->source->text, anchor), strlen(anchor));
}

static void find_custom_attributes(Conversion *work) {
    bool is_mesh = rewrite_find(work->rewrite, "a_normal CCVertInput") != NULL;
    EACH_WORD(name, work->rewrite) {
        bool is_attribute = word_is_declared(name) && word_is_at_file_scope(name) &&
                            part_is_in(name->part, STAGE_VERTEX) &&
                            name[-2 - is_precision(name[-2].atom)].atom == A_IN;
        if (is_attribute && !word_is(name, "a_position a_texCoord a_color a_dist") &&
            !(is_mesh && word_is(name, "a_normal a_tangent a_texCoord1 a_joints a_weights")))
            leave_task(work, word_text(name),
                       "the engine does not supply the attribute `%s`; port the assembler or mesh that did",
                       word_text(name));
    }
}

static bool has_element_type(const Rewrite *rewrite, Atom name, Atom type) {
    EACH_WORD(word, rewrite)
    if (word->atom == name && word[-1].atom == type)
        return true;
    return false;
}

void find_retyped_uniforms(Conversion *work, const Rewrite *before) {
    EACH_WORD(name, work->rewrite)
    if (word_is_declared(name) && uniform_block_around(name) &&
        word_is(name - 1, "vec4 ivec4 uvec4 bvec4 mat4") && map_get(&before->spelt, name->atom) &&
        !has_element_type(before, name->atom, name[-1].atom) &&
        (name[1].atom == A_LBRACKET || name[-1].atom == A_MAT4 ||
         has_element_type(before, name->atom, A_MAT2)))
        leave_task(work, word_text(name),
                   "`%s` is now %s `%s`, as a uniform block requires; whatever sets it must pad its values",
                   word_text(name), name[1].atom == A_LBRACKET ? "an array of" : "a", word_text(name - 1));
}

void report_tasks(Conversion *work, Diagnostics *findings) {
    const Source *source = work->rewrite->source;
    if (work->from <= ERA_CREATOR2)
        find_custom_attributes(work);
    VEC_EACH (const Task, task, &work->tasks)
        diagnose(findings, &rule_conversion_task, anchor_origin(work->rewrite, task->anchor), "%s",
                 task->message);
    for (const char *cap = source->text; (cap = strstr(cap, LOOP_CAP_REMARK)); cap++)
        diagnostic_help(
            diagnose(findings, &rule_conversion_task, text_origin(source, cap, strcspn(cap, "\r\n")),
                     "this loop now has a cap of %d turns, because WebGL1 needs a constant bound", LOOP_CAP),
            "raise the cap if the loop can run longer; lower it if it cannot, so that it compiles faster");
}
