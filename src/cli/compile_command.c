#include "base/path.h"
#include "cli/loaded_effect.h"
#include "cli/options.h"
#include "cli/output.h"
#include "targets/cross.h"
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
    {"output", 'o', "PATH",
     "The file, or without --stage the folder, to write; for vulkan, a .spv file gets SPIR-V",
     .text = &given.output},
    {0},
};

typedef struct {
    Arena *arena;
    const Effect *effect;
    const CheckSettings *settings;
    Diagnostics faults; // of the variant, on the targets that are translated further
    bool faults_shown;
} Compiler;

// One stage of one pass, for one target.
typedef struct {
    const Pass *pass;
    Stage stage;
    Target target;
} Product;

static bool can_run(const Pass *pass, Stage stage, Target target) {
    return pass->program->stages[stage] &&
           (stage != STAGE_COMPUTE || target == TARGET_GLES3 || (TARGET_BIT(target) & TARGETS_SPIRV));
}

static const char *glsl_of(const Compiler *compiler, Product product) {
    Backend backend = backend_for_target(product.target, product.stage == STAGE_COMPUTE);
    MacroSettings pins =
        pass_pins(compiler->arena, product.pass, &(MacroSettings){0}, &compiler->settings->pins);
    return variant_text(compiler->arena, compiler->effect, product.pass->program, product.stage, &backend,
                        &pins);
}

static ExitStatus write_file(const Compiler *compiler, const char *path, Bytes content) {
    if (!emit(compiler->arena, path, content))
        return EXIT_NOT_DONE;
    if (!given.stage)
        print_text(
            arena_printf(compiler->arena, "%s\n", text_printable(compiler->arena, path, strlen(path))));
    return EXIT_CLEAN;
}

// Writes SPIR-V for Vulkan, or Metal source.
static ExitStatus write_translation(Compiler *compiler, Product product, const char *path) {
    bool is_metal = product.target == TARGET_METAL;
    Spirv spirv = glslang_spirv(compiler->arena, glsl_of(compiler, product), product.stage,
                                is_metal ? SPIRV_FOR_METAL : SPIRV_FOR_VULKAN);
    const char *error = spirv.error;
    const char *metal = is_metal && !error ? cross_to_metal(compiler->arena, spirv, &error) : NULL;
    if (!error)
        return write_file(compiler, path,
                          metal ? (Bytes){metal, strlen(metal)}
                                : (Bytes){(const char *)spirv.words, spirv.count * sizeof(uint32_t)});
    if (!compiler->faults_shown)
        print_findings(compiler->arena, &compiler->faults);
    compiler->faults_shown = true;
    complain("%s: the %s stage of technique %zu, pass %zu does not build for %s: %s",
             compiler->effect->source->path, stage_name(product.stage), product.pass->technique,
             product.pass->index, target_name(product.target), error);
    return EXIT_FINDINGS;
}

// Writes the GLSL to `path`, and any translation of it beside that.
static ExitStatus write_product(Compiler *compiler, Product product, const char *path) {
    const char *glsl = glsl_of(compiler, product);
    ExitStatus status = write_file(compiler, path, (Bytes){glsl, strlen(glsl)});
    bool is_stream = !path || text_equal(path, "-") || text_starts_with(path, "/dev/");
    if (status != EXIT_CLEAN || is_stream || !(TARGET_BIT(product.target) & TARGETS_SPIRV))
        return status;
    return write_translation(
        compiler, product,
        arena_printf(compiler->arena, "%s.%s", path, product.target == TARGET_METAL ? "metal" : "spv"));
}

static ExitStatus write_one(Compiler *compiler, Stage stage, size_t technique, size_t index) {
    Target target = targets_first(compiler->settings->targets);
    bool only_translation = target == TARGET_METAL ||
                            (target == TARGET_VULKAN && given.output && text_ends_with(given.output, ".spv"));
    VEC_EACH (const Pass, pass, &compiler->effect->passes)
        if (((!given.technique && !given.pass) || pass->technique == technique) &&
            (!given.pass || pass->index == index) && can_run(pass, stage, target))
            return (only_translation ? write_translation
                                     : write_product)(compiler, (Product){pass, stage, target}, given.output);
    complain("%s has no such pass with a %s stage for %s", compiler->effect->source->path, stage_name(stage),
             target_name(target));
    return EXIT_NOT_DONE;
}

static ExitStatus write_all(Compiler *compiler) {
    static const char *const extensions[STAGE_COUNT] = {"vert", "frag", "comp"};
    Arena *arena = compiler->arena;
    const char *stem = path_without_extension(arena, path_name(compiler->effect->source->path));
    ExitStatus status = EXIT_CLEAN;
    VEC_EACH (const Pass, pass, &compiler->effect->passes) {
        for (Target target = 0; target < TARGET_COUNT; target++) {
            for (Stage stage = 0; stage < STAGE_COUNT && status != EXIT_NOT_DONE; stage++) {
                if (!(compiler->settings->targets & TARGET_BIT(target)) || !can_run(pass, stage, target))
                    continue;
                const char *name = arena_printf(arena, "%s.t%zu.p%zu.%s.%s", stem, pass->technique,
                                                pass->index, target_name(target), extensions[stage]);
                ExitStatus own = write_product(compiler, (Product){pass, stage, target},
                                               path_join(arena, given.output, name));
                status = own > status ? own : status;
            }
        }
    }
    return status;
}

// The check places each fault in the user's file, and keeps text past a limit from reaching glslang.
static Diagnostics find_faults(Arena *arena, Session *session, const char *path, CheckSettings settings) {
    settings.targets &= TARGETS_SPIRV;
    settings.variants = VARIANTS_ONE;
    VEC_PUSH(arena, &settings.select, "compile");
    Input input = {.file = {.path = path, .was_named = true}, .settings = &settings};
    if (settings.targets)
        check_inputs(session, &(Inputs){.items = &input, .count = 1}, (RunOptions){.threads = 1});
    arena_adopt(arena, &input.arena);
    return input.diagnostics;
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
        Compiler compiler = {arena, loaded.effect, &settings,
                             find_faults(arena, &loaded.session, operands->items[0], settings), false};
        status = compiler.faults.refusal ? print_findings(arena, &compiler.faults)
                 : given.stage           ? write_one(&compiler, (Stage)stage, technique, pass)
                                         : write_all(&compiler);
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
