#include "base/path.h"
#include "cli/options.h"
#include "cli/output.h"
#include "convert/convert.h"
#include "diagnostics/diff.h"

static struct {
    const char *to, *from, *output;
    bool diff, in_place;
} given;

static const Option options[] = {
    {"to", 0, "FORMAT", "creator3.6, creator3.7, creator3.8; es100, es300, es310, glsl330, glsl450",
     .text = &given.to},
    {"from", 0, "VERSION",
     "The Creator that an effect was written for, such as creator2.4 or creator3.3; the default is to detect "
     "it",
     .text = &given.from},
    {"output", 'o', "PATH", "The file, or for a folder the folder, to write; the default is standard output",
     .text = &given.output},
    {"in-place", 0, NULL, "Overwrite the input; a cocos2d-x shader gets an effect beside it",
     .flag = &given.in_place},
    {"diff", 0, NULL, "Print the changes as a unified diff, and write nothing", .flag = &given.diff},
    {0},
};

static bool parse_origin(Converter *converter) {
    converter->from_is_given =
        given.from && converter->to->is_creator && !text_equal(given.from, "cocos2d-x");
    if (!given.from || !converter->from_is_given) {
        size_t unused = 0;
        return !given.from || converter->to->is_creator ||
               parse_choice(converter->arena, "--from", given.from, strstr(format_names, "es100"), &unused);
    }
    const char *version = given.from + (text_starts_with(given.from, "creator") ? strlen("creator") : 0);
    converter->from = text_starts_with(version, "3d") ? ERA_CREATOR3_0 : era_of_version(version);
    if (converter->from == ERA_CURRENT && !text_starts_with(version, "3.")) {
        complain("--from takes a Creator version, such as creator2.4, creator3d or creator3.3, not `%s`",
                 given.from);
        return false;
    }
    return true;
}

static bool flags_agree(const char *path, const Format *to) {
    bool is_folder = folder_exists(path);
    const char *obstacle = is_folder || !file_exists(path) ? NULL : conversion_obstacle(path, to);
    if (obstacle)
        complain("%s: %s", path, obstacle);
    const char *problem =
        given.in_place && given.output ? "give -o or --in-place, not both"
        : is_folder && !given.diff && !given.in_place && (!given.output || text_equal(given.output, "-"))
            ? "a folder needs -o FOLDER, --in-place or --diff"
            : NULL;
    if (problem)
        complain("%s", problem);
    return !obstacle && !problem;
}

static bool is_changed(const Converted *file) {
    return file->before.length != file->after.length ||
           memcmp(file->before.data, file->after.data, file->after.length) != 0;
}

// `destination` is NULL for standard output.
static bool deliver(Arena *arena, const Converted *file, const char *destination) {
    if (given.diff) {
        Buffer diff = {.arena = arena};
        write_diff(&diff, file->path, destination ? destination : file->path, file->before, file->after);
        return emit(arena, NULL, (Bytes){buffer_text(&diff), diff.count});
    }
    bool is_input =
        destination && text_equal(path_absolute(arena, destination), path_absolute(arena, file->path));
    if (!is_input && given.in_place && file_exists(destination)) {
        complain("%s already exists; name it with -o to overwrite it", destination);
        return false;
    }
    if (!is_input)
        return emit(arena, destination, file->after);
    const char *error = is_changed(file) ? file_write(arena, destination, file->after, &file->before) : NULL;
    if (error)
        complain("%s", error);
    return !error;
}

static void summarise(const Converter *converter, const Converted *file) {
    Arena *arena = converter->arena;
    size_t errors = diagnostics_count(&file->findings, SEVERITY_ERROR);
    size_t tasks = diagnostics_count(&file->findings, SEVERITY_WARNING);
    remark("%s: %s%s%s%s", file->path,
           !file->after.data ? arena_printf(arena, "cannot be converted to %s", converter->to->name)
           : is_changed(file)
               ? arena_printf(arena, "%s from %s to %s", given.diff ? "would be converted" : "converted",
                              file->from, converter->to->name)
               : "unchanged",
           errors ? arena_printf(arena, "; %zu error%s left", errors, text_plural(errors)) : "",
           tasks ? arena_printf(arena, "; %zu thing%s to look at", tasks, text_plural(tasks)) : "",
           file->findings.refusal ? "; not checked" : "");
}

static ExitStatus convert_one(const Converter *converter, const char *path, const char *destination) {
    Converted file = {.path = path};
    if (destination && !converter->is_folder && !given.diff &&
        text_equal(path_extension(destination),
                   path_extension(converted_path(converter->arena, path, converter->to))))
        file.destination = destination;
    convert_file(converter, &file);
    ExitStatus status = print_findings(converter->arena, &file.findings);
    if (file.after.data && !deliver(converter->arena, &file, destination))
        return EXIT_NOT_DONE;
    if (file.after.data || status != EXIT_NOT_DONE)
        summarise(converter, &file);
    return status;
}

static ExitStatus convert_folder(Converter *converter, const char *folder) {
    Arena *arena = converter->arena;
    Strings paths = {0};
    const char *error = convert_list_folder(converter, folder, &paths);
    if (error || !paths.count)
        complain("%s", error ? error
                             : arena_printf(arena, "%s holds nothing that converts to %s", folder,
                                            converter->to->name));
    ExitStatus status = error || !paths.count ? EXIT_NOT_DONE : EXIT_CLEAN;
    const char *root = path_absolute(arena, folder);
    const char *output = path_absolute(arena, given.output ? given.output : folder);
    Map written = {0};
    VEC_EACH (const char *, path, &paths) {
        const char *absolute = path_absolute(arena, *path);
        // The results of an earlier run may lie inside the folder.
        if (strlen(output) > strlen(root) && text_starts_with(absolute, arena_printf(arena, "%s/", output)))
            continue;
        const char *destination = converted_path(
            arena,
            path_join(arena, given.output ? given.output : folder, path_relative(arena, root, absolute)),
            converter->to);
        bool is_free = map_add(arena, &written, hash_string(destination));
        if (!is_free)
            complain("%s was not converted: another file has already become %s", *path, destination);
        ExitStatus own = is_free ? convert_one(converter, *path, destination) : EXIT_NOT_DONE;
        status = own > status ? own : status;
    }
    return status;
}

static const char *destination_of(Arena *arena, const char *path, const Format *to) {
    const char *beside = converted_path(arena, path, to);
    if (!given.output)
        return given.in_place || given.diff ? beside : NULL;
    if (text_equal(given.output, "-"))
        return NULL;
    return folder_exists(given.output) ? path_join(arena, given.output, path_name(beside)) : given.output;
}

static ExitStatus run(Arena *arena, const Strings *operands) {
    Session session;
    Converter converter = {.arena = arena, .session = &session};
    size_t format = 0;
    if (!given.to)
        complain("`ccfx convert` needs --to, one of: %s", format_names);
    if (!given.to || !expect_one_file("convert", operands) ||
        !apply_shared_options(arena, &converter.settings) ||
        !parse_choice(arena, "--to", given.to, format_names, &format))
        return EXIT_NOT_DONE;
    converter.to = format_at(format);
    const char *path = operands->items[0];
    if (!parse_origin(&converter) || !flags_agree(path, converter.to))
        return EXIT_NOT_DONE;
    session_init(&session);
    ExitStatus status = folder_exists(path)
                            ? convert_folder(&converter, path)
                            : convert_one(&converter, path, destination_of(arena, path, converter.to));
    session_release(&session);
    return status;
}

const Command command_convert = {
    .name = "convert",
    .position = 2,
    .operands = "PATH",
    .summary = "Rewrite a shader for another Creator or GLSL version",
    .examples =
        "ccfx convert old.effect --to creator3.8 --diff\nccfx convert blur.fsh --to creator3.8 -o "
        "blur.effect\n"
        "ccfx convert assets --to creator3.8 --in-place\nccfx convert glow.frag --to es300 -o glow300.frag",
    .options = options,
    .run = run,
};
