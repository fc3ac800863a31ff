#include "cli/fixing.h"
#include "cli/options.h"
#include "cli/output.h"
#include "report/json_report.h"
#include "report/text_report.h"

enum { MOST_THREADS = 1024 };
typedef enum { FORMAT_TEXT, FORMAT_JSON } Format;

static struct {
    Strings targets, select, extend_select, ignore;
    const char *variants, *format, *jobs, *read_budget;
    bool deny_warnings, fix, unsafe_fixes, diff;
} given;

static const Option options[] = {
    {"target", 0, "LIST", "webgl1, webgl2, gles2, gles3 (the default is these four), vulkan, metal, all",
     .list = &given.targets},
    {"variants", 0, "MODE", "all (default); import: only what the importer does; one: only what -D selects",
     .text = &given.variants},
    {"fix", 0, NULL, "Apply the safe fixes, then report what remains", .flag = &given.fix},
    {"unsafe-fixes", 0, NULL, "With --fix or --diff, also those that may change behaviour",
     .flag = &given.unsafe_fixes},
    {"diff", 0, NULL, "Print the fixes as a diff and write nothing; exit 1 if there are any",
     .flag = &given.diff},
    {"select", 0, "RULES", "Report only these rules, EFX codes or phases", .list = &given.select},
    {"extend-select", 0, "RULES", "Report these too, though they are off by default",
     .list = &given.extend_select},
    {"ignore", 0, "RULES", "Do not report these", .list = &given.ignore},
    {"deny-warnings", 0, NULL, "Exit 1 for warnings too", .flag = &given.deny_warnings},
    {"max-texture-reads", 0, "N", "The texture reads for one pixel past which to warn",
     .text = &given.read_budget},
    {"output-format", 0, "FORMAT", "text (default) or json", .text = &given.format},
    {"jobs", 'j', "N", "Threads; the default is one for each processor", .text = &given.jobs},
    {0},
};

static bool parse_selectors(Arena *arena, const Strings *lists, Strings *selectors) {
    *selectors = text_split(arena, text_join(arena, lists, ","), ',');
    VEC_EACH (const char *, selector, selectors) {
        if (rule_selector_exists(*selector))
            continue;
        complain("`%s` is not a rule, EFX code or phase; `ccfx explain` lists them", *selector);
        return false;
    }
    return true;
}

static bool read_settings(Arena *arena, CheckSettings *settings) {
    size_t mode = VARIANTS_ALL;
    bool valid =
        apply_shared_options(arena, settings) && parse_targets(arena, &given.targets, &settings->targets) &&
        parse_choice(arena, "--variants", given.variants, "all import one", &mode) &&
        parse_selectors(arena, &given.select, &settings->select) &&
        parse_selectors(arena, &given.extend_select, &settings->extend_select) &&
        parse_selectors(arena, &given.ignore, &settings->ignore) &&
        parse_count("--max-texture-reads", given.read_budget, 1, UINT32_MAX, &settings->texture_read_budget);
    settings->variants = (VariantMode)mode;
    return valid;
}

static ExitStatus status_of(const Inputs *inputs) {
    ExitStatus status = EXIT_CLEAN;
    VEC_EACH (const Input, input, inputs) {
        const Diagnostics *findings = &input->diagnostics;
        if (findings->refusal) {
            complain("%s", findings->refusal);
            status = EXIT_NOT_DONE;
        } else if (status == EXIT_CLEAN &&
                   (given.deny_warnings ? findings->count : diagnostics_count(findings, SEVERITY_ERROR))) {
            status = EXIT_FINDINGS;
        }
    }
    return status;
}

static void report(Arena *arena, const Inputs *inputs, Format format) {
    Buffer text = {.arena = arena};
    if (format == FORMAT_JSON)
        buffer_puts(&text, json_finish(arena, report_json(inputs)));
    else
        write_text_report(&text, inputs, use_colour(stdout));
    print_text(buffer_text(&text));
}

static ExitStatus check(Arena *arena, Session *session, Inputs *inputs, RunOptions run_options,
                        Format format) {
    FixResult fixed = {0};
    if (given.fix || given.diff)
        fixed = check_and_fix(arena, session, inputs,
                              (FixOptions){.run = run_options, .unsafe = given.unsafe_fixes});
    else
        check_inputs(session, inputs, run_options);
    ExitStatus status = status_of(inputs);
    if (given.diff) {
        ExitStatus changes = print_fixes(arena, &fixed);
        return status > changes ? status : changes;
    }
    report(arena, inputs, format);
    return write_fixes(arena, &fixed) ? status : EXIT_NOT_DONE;
}

static ExitStatus run(Arena *arena, const Strings *operands) {
    CheckSettings settings = {0};
    RunOptions run_options = {.progress = show_progress};
    size_t format = FORMAT_TEXT;
    if (!read_settings(arena, &settings) ||
        !parse_choice(arena, "--output-format", given.format, "text json", &format) ||
        !parse_count("-j", given.jobs, 1, MOST_THREADS, &run_options.threads))
        return EXIT_NOT_DONE;
    Strings paths = *operands;
    if (!paths.count)
        VEC_PUSH(arena, &paths, ".");
    FoundInputs files = find_inputs(arena, &paths);
    Inputs inputs = {0};
    VEC_EACH (const FoundInput, file, &files)
        VEC_PUSH(arena, &inputs, (Input){.file = *file, .settings = &settings});

    Session session;
    session_init(&session);
    ExitStatus status = check(arena, &session, &inputs, run_options, (Format)format);
    inputs_release(&inputs);
    session_release(&session);
    return status;
}

const Command command_check = {
    .name = "check",
    .position = 0,
    .operands = "[PATH...]",
    .summary = "Check effects, chunks, materials and plain shaders",
    .examples = "ccfx check\nccfx check assets/blur.effect --target webgl2\nccfx check --variants one -D "
                "USE_TEXTURE --output-format json assets",
    .options = options,
    .run = run,
};
