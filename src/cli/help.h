// `--help`, made from the commands' own descriptions.
#pragma once

#include "cli/command.h"

char *program_help(Arena *arena);
char *command_help(Arena *arena, const Command *command);
