#include "convert/tasks.h"

#include "repairs/repairs.h"

#include <stdlib.h>

const Rule rule_conversion_task = {
    .name = "conversion-task",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A converted shader needs something that only a person can do",
    .why = "`ccfx convert` changes the shader alone. It cannot set what a script used to set, supply a "
           "vertex format, or know how many turns a loop really needs.",
    .flags = "convert --to creator3.8",
    .bad = {.file = "uniform float fade;\nvoid main() { gl_FragColor = vec4(fade); }\n", .extension = ".fsh"},
    .good = {.file = "const float fade = 0.5;\nvoid main() { gl_FragColor = vec4(fade); }\n",
             .extension = ".fsh"},
};

Map uniform_types(const Conversion *work) {
    Map types = {0};
    EACH_WORD (name, work->rewrite)
        if (declares_uniform(name))
            map_put(work->arena, &types, name->atom, word_text(name->type));
    return types;
}

void find_retyped_uniforms(Conversion *work, const Map *before) {
    EACH_WORD (name, work->rewrite) {
        const char *old_type = declares_uniform(name) ? map_get(before, name->atom) : NULL;
        if (old_type && !word_is(name->type, old_type) && word_is(name->type, "vec4 ivec4 uvec4 bvec4 mat4"))
            leave_task(
                work, word_text(name),
                "`%s` is now %s `%s`, as a uniform block requires; whatever sets it must pad its values",
                word_text(name), name[1].atom == A_LBRACKET ? "an array of" : "a", word_text(name->type));
    }
}

static void find_custom_attributes(Conversion *work) {
    bool is_mesh = rewrite_find(work->rewrite, "a_normal CCVertInput") != NULL;
    EACH_WORD (name, work->rewrite) {
        if (!is_declared_as(name, A_IN) || !is_at_file_scope(name) || !part_is_in(name->part, STAGE_VERTEX))
            continue;
        bool is_supplied = word_is(name, "a_position a_texCoord a_color a_dist") ||
                           (is_mesh && word_is(name, "a_normal a_tangent a_texCoord1 a_joints a_weights"));
        if (!is_supplied)
            leave_task(work, word_text(name),
                       "the engine does not supply the attribute `%s`; port the assembler or mesh that did",
                       word_text(name));
    }
}

static Origin text_origin(const Source *source, const char *found, size_t length) {
    return (Origin){.source = source, .offset = (uint32_t)(found - source->text), .length = (uint32_t)length};
}

// A word of the code, or else any text, or else the start of the file.
static Origin anchor_origin(const Rewrite *rewrite, const char *anchor) {
    const Source *source = rewrite->source;
    const Word *word = first_mention(rewrite, atom_of(anchor));
    if (word)
        return words_origin(rewrite, word, word);
    const char *found = strstr(source->text, anchor);
    return found ? text_origin(source, found, strlen(anchor))
                 : text_origin(source, source->text + source->start, 0);
}

static void report_loop_caps(const Source *source, Diagnostics *findings) {
    for (const char *remark = source->text; (remark = strstr(remark, LOOP_CAP_REMARK)); remark++) {
        long cap = strtol(remark + strlen(LOOP_CAP_REMARK), NULL, 10);
        if (!cap)
            continue;
        Diagnostic *task =
            diagnose(findings, &rule_conversion_task, text_origin(source, remark, strcspn(remark, "\r\n")),
                     "this loop now has a cap of %ld turns, because WebGL1 needs a constant bound", cap);
        diagnostic_help(task, "raise the cap if the loop can run longer; lower it if it cannot, so that it "
                              "compiles faster");
    }
}

void report_tasks(Conversion *work, Diagnostics *findings) {
    if (work->from <= ERA_CREATOR2)
        find_custom_attributes(work);
    VEC_EACH (const Task, task, &work->tasks)
        diagnose(findings, &rule_conversion_task, anchor_origin(work->rewrite, task->anchor), "%s",
                 task->message);
    report_loop_caps(work->rewrite->source, findings);
}
