#include "base/path.h"
#include "cli/loaded_effect.h"
#include "cli/options.h"
#include "cli/output.h"
#include "variants/space.h"
#include "variants/variant_text.h"

static struct {
    Strings targets;
    const char *stage, *output, *technique, *pass;
} given;

static const Option options[] = {
    {"target", 0, "LIST", "webgl1, webgl2, gles2, gles3, vulkan, metal; several, or all, without --stage",
     .list = &given.targets},
    {"stage", 0, "STAGE", "vert, frag or compute; without it, every program goes into a folder",
     .text = &given.stage},
    {"technique", 0, "N", "With --stage, the technique, counted from 0", .text = &given.technique},
    {"pass", 0, "N", "With --stage, the pass, counted from 0; the default is the first with that stage",
     .text = &given.pass},
    {"output", 'o', "PATH", "The file, or without --stage the folder, to write", .text = &given.output},
    {0},
};

typedef struct {
    Arena *arena;
    const Effect *effect;
    const CheckSettings *settings;
} Compiler;

static bool can_run(const Pass *pass, Stage stage, Target target) {
    return pass->program->stages[stage] &&
           (stage != STAGE_COMPUTE || target == TARGET_GLES3 || (TARGET_BIT(target) & TARGETS_SPIRV));
}

static bool write_stage(const Compiler *compiler, const Pass *pass, Stage stage, Target target,
                        const char *path) {
    Backend backend = backend_for_target(target, stage == STAGE_COMPUTE);
    MacroSettings pins = pass_pins(compiler->arena, pass, &(MacroSettings){0}, &compiler->settings->pins);
    const char *text = variant_text(compiler->arena, compiler->effect, pass->program, stage, &backend, &pins);
    return emit(compiler->arena, path, (Bytes){text, strlen(text)});
}

static bool write_one(const Compiler *compiler, Stage stage, size_t technique, size_t index) {
    Target target = targets_first(compiler->settings->targets);
    VEC_EACH (const Pass, pass, &compiler->effect->passes)
        if (((!given.technique && !given.pass) || pass->technique == technique) &&
            (!given.pass || pass->index == index) && can_run(pass, stage, target))
            return write_stage(compiler, pass, stage, target, given.output);
    complain("%s has no such pass with a %s stage for %s", compiler->effect->source->path, stage_name(stage),
             target_name(target));
    return false;
}

static bool write_all(const Compiler *compiler) {
    static const char *const extensions[STAGE_COUNT] = {"vert", "frag", "comp"};
    Arena *arena = compiler->arena;
    const char *stem = path_without_extension(arena, path_name(compiler->effect->source->path));
    VEC_EACH (const Pass, pass, &compiler->effect->passes) {
        for (Target target = 0; target < TARGET_COUNT; target++) {
            for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
                if (!(compiler->settings->targets & TARGET_BIT(target)) || !can_run(pass, stage, target))
                    continue;
                const char *path =
                    path_join(arena, given.output,
                              arena_printf(arena, "%s.t%zu.p%zu.%s.%s", stem, pass->technique, pass->index,
                                           target_name(target), extensions[stage]));
                if (!write_stage(compiler, pass, stage, target, path))
                    return false;
                print_text(arena_printf(arena, "%s\n", text_printable(arena, path, strlen(path))));
            }
        }
    }
    return true;
}

static bool flags_agree(TargetSet targets) {
    const char *problem = !targets                                   ? "`ccfx compile` needs --target"
                          : given.stage && (targets & (targets - 1)) ? "--stage takes one target"
                          : !given.stage && !given.output
                              ? "give --stage for one stage, or -o FOLDER for every program"
                              : NULL;
    if (problem)
        complain("%s", problem);
    return !problem;
}

static ExitStatus run(Arena *arena, const Strings *operands) {
    CheckSettings settings = {0};
    size_t stage = 0;
    size_t technique = 0;
    size_t pass = 0;
    if (!expect_one_file("compile", operands) || !apply_shared_options(arena, &settings) ||
        !parse_targets(arena, &given.targets, &settings.targets) ||
        !parse_choice(arena, "--stage", given.stage, "vert frag compute", &stage) ||
        !parse_count("--technique", given.technique, 0, UINT16_MAX, &technique) ||
        !parse_count("--pass", given.pass, 0, UINT16_MAX, &pass) || !flags_agree(settings.targets))
        return EXIT_NOT_DONE;
    LoadedEffect loaded;
    ExitStatus status = loaded_effect_open(arena, operands->items[0], &settings, &loaded);
    if (status == EXIT_CLEAN) {
        Compiler compiler = {arena, loaded.effect, &settings};
        if (!(given.stage ? write_one(&compiler, (Stage)stage, technique, pass) : write_all(&compiler)))
            status = EXIT_NOT_DONE;
    }
    loaded_effect_release(&loaded);
    return status;
}

const Command command_compile = {
    .name = "compile",
    .position = 1,
    .operands = "FILE",
    .summary = "Write the shader text that a back end receives",
    .examples = "ccfx compile blur.effect --target webgl2 --stage frag -D USE_TEXTURE\nccfx compile "
                "blur.effect --target webgl1,vulkan -o out",
    .options = options,
    .run = run,
};
