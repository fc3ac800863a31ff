#include "cli/help.h"

#include "base/text.h"
#include "cli/options.h"

char *program_help(Arena *arena) {
    Buffer out = {.arena = arena};
    buffer_puts(&out, "ccfx checks Cocos Creator effects in every variant and on every back end.\n\nUsage: "
                      "ccfx COMMAND [OPTIONS]\n\nCommands:\n");
    for (size_t listed = 0, position = 0; listed < all_commands_count; position++) {
        for (size_t i = 0; i < all_commands_count; i++) {
            if ((size_t)all_commands[i]->position != position)
                continue;
            buffer_printf(&out, "  %-9s %s\n", all_commands[i]->name, all_commands[i]->summary);
            listed++;
        }
    }
    buffer_puts(
        &out,
        "\n`ccfx COMMAND --help` shows a command's options and examples, and `ccfx --version` the version.\n"
        "Exit status: 0 no errors, 1 errors found, 2 the job could not be done.\n");
    return buffer_text(&out);
}

static void write_options(Buffer *out, const Option *option) {
    for (; option->name; option++) {
        const char *letter = option->letter ? arena_printf(out->arena, "-%c,", option->letter) : "";
        buffer_printf(
            out, "  %-3s %-26s %s\n", letter,
            arena_printf(out->arena, "--%s %s", option->name, option->argument ? option->argument : ""),
            option->help);
    }
}

char *command_help(Arena *arena, const Command *command) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "%s.\n\nUsage: ccfx %s [OPTIONS] %s\n\nOptions:\n", command->summary, command->name,
                  command->operands);
    write_options(&out, command->options);
    write_options(&out, shared_option_table);
    buffer_puts(&out, "\nExamples:\n");
    Strings examples = text_split(arena, command->examples, '\n');
    VEC_EACH (const char *, example, &examples)
        buffer_printf(&out, "  %s\n", *example);
    return buffer_text(&out);
}
