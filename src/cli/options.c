#include "cli/options.h"

#include "base/text.h"
#include "cli/output.h"
#include "project/engine_folder.h"

#include <getopt.h>
#include <stdlib.h>

SharedOptions shared_options;

const Option shared_option_table[] = {
    {"engine", 0, "DIR", "An engine root (it holds editor/assets/chunks) or a Creator install",
     .text = &shared_options.engine},
    {"define", 'D', "NAME[=VALUE]", "Pin a macro; the default value is 1", .list = &shared_options.defines},
    {"color", 0, "WHEN", "auto, always or never", .text = &shared_options.colour},
    {"help", 'h', NULL, "Show this help", .flag = &shared_options.help},
    {0},
};

// getopt_long's value for the option at an index that has no letter.
enum { FIRST_LONG_ONLY = 256 };

typedef VEC(const Option *) Options;

static void store(Arena *arena, const Option *option, const char *value) {
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = value;
    else
        VEC_PUSH(arena, option->list, value);
}

static bool reject_option(Arena *arena, const Command *command, const Options *options, const char *given,
                          bool lacks_value) {
    Strings names = {0};
    VEC_EACH (const Option *const, option, options)
        VEC_PUSH(arena, &names, arena_printf(arena, "--%s", (*option)->name));
    const char *nearest = text_nearest(arena_strndup(arena, given, strcspn(given, "=")), &names);
    if (lacks_value)
        complain("%s needs a value", given);
    else if (nearest)
        complain("`ccfx %s` has no option %s; did you mean %s?", command->name, given, nearest);
    else
        complain("`ccfx %s` has no option %s; see `ccfx %s --help`", command->name, given, command->name);
    return false;
}

bool parse_options(Arena *arena, const Command *command, int count, char **arguments, Strings *operands) {
    Options options = {0};
    for (const Option *option = command->options; option->name; option++)
        VEC_PUSH(arena, &options, option);
    for (const Option *option = shared_option_table; option->name; option++)
        VEC_PUSH(arena, &options, option);
    struct option *long_options = ARENA_ARRAY(arena, struct option, options.count + 1);
    Buffer letters = {.arena = arena};
    buffer_putc(&letters, ':');
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        long_options[i] = (struct option){option->name, option->argument ? required_argument : no_argument,
                                          NULL, option->letter ? option->letter : FIRST_LONG_ONLY + (int)i};
        if (option->letter)
            buffer_printf(&letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    for (int found = 0;
         (found = getopt_long(count, arguments, buffer_text(&letters), long_options, NULL)) != -1;) {
        if (found == '?' || found == ':')
            return reject_option(arena, command, &options,
                                 optopt && optopt < FIRST_LONG_ONLY ? arena_printf(arena, "-%c", optopt)
                                                                    : arguments[optind - 1],
                                 found == ':');
        for (size_t i = 0; i < options.count; i++)
            if (long_options[i].val == found)
                store(arena, options.items[i], optarg);
    }
    while (optind < count)
        VEC_PUSH(arena, operands, arguments[optind++]);
    return parse_choice(arena, "--color", shared_options.colour, "auto always never", &(size_t){0});
}

static bool parse_define(Arena *arena, const char *text, MacroSettings *pins) {
    size_t length = 0;
    while (is_word_byte(text[length]))
        length++;
    const char *value = text[length] == '=' ? text + length + 1 : text[length] ? "" : "1";
    if (!length || is_digit(*text) || !*value || strpbrk(value, "\r\n")) {
        complain("-D takes NAME or NAME=VALUE, not `%s`", text);
        return false;
    }
    value = text_equal(value, "true") ? "1" : text_equal(value, "false") ? "0" : value;
    VEC_PUSH(arena, pins, (MacroSetting){atom_intern(text, length), atom_of(value)});
    return true;
}

bool apply_shared_options(Arena *arena, CheckSettings *settings) {
    VEC_EACH (const char *, define, &shared_options.defines)
        if (!parse_define(arena, *define, &settings->pins))
            return false;
    if (!shared_options.engine)
        return true;
    settings->engine_root = engine_root_in(arena, shared_options.engine);
    if (!settings->engine_root)
        complain("%s is not an engine or a Creator install: it has no editor/assets/chunks",
                 shared_options.engine);
    return settings->engine_root != NULL;
}

bool parse_targets(Arena *arena, const Strings *lists, TargetSet *targets) {
    Strings names = text_split(arena, text_join(arena, lists, ","), ',');
    if (lists->count)
        *targets = 0;
    if (lists->count && !names.count)
        VEC_PUSH(arena, &names, "");
    VEC_EACH (const char *, name, &names) {
        *targets |= targets_named(*name);
        if (targets_named(*name))
            continue;
        Strings known = target_names(arena, TARGETS_ALL);
        complain("`%s` is not a target; choose from %s, all", *name, text_join(arena, &known, ", "));
        return false;
    }
    return true;
}

bool parse_choice(Arena *arena, const char *option, const char *value, const char *choices, size_t *index) {
    Strings names = text_split(arena, choices, ' ');
    for (size_t i = 0; value && i < names.count; i++) {
        if (text_equal(value, names.items[i])) {
            *index = i;
            return true;
        }
    }
    if (value)
        complain("%s takes one of %s, not `%s`", option, text_join(arena, &names, ", "), value);
    return !value;
}

bool parse_count(const char *option, const char *value, size_t lowest, size_t highest, size_t *number) {
    if (!value)
        return true;
    char *end = NULL;
    *number = strtoul(value, &end, 10);
    bool valid = is_digit(*value) && !*end && *number >= lowest && *number <= highest;
    if (!valid)
        complain("%s takes a whole number from %zu to %zu, not `%s`", option, lowest, highest, value);
    return valid;
}

bool expect_one_file(const char *command, const Strings *operands) {
    if (operands->count != 1)
        complain("`ccfx %s` takes one file; see `ccfx %s --help`", command, command);
    return operands->count == 1;
}
