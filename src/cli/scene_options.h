// The options that `render` and `blur` share, and their small parsers.
// A function that returns false has already told the user why.
#pragma once

#include "cli/command.h"
#include "render/scene.h"

#define PRECISION_NAMES "highp as-written mediump"
#define FILTER_NAMES "linear nearest"
#define WRAP_NAMES "clamp-to-edge repeat mirrored-repeat"

typedef struct {
    Strings targets, assignments, textures, later_draws;
    const char *size, *material, *time, *precision, *technique, *pass, *filter, *wrap, *seconds;
    bool deny_warnings;
} SceneOptions;

extern SceneOptions scene_options;

// Rows for a command's option table.
// clang-format off
#define SCENE_OPTIONS                                                                                        \
    {"target", 0, "LIST", "webgl2 (default), webgl1, gles2 or gles3", .list = &scene_options.targets},       \
    {"size", 0, "WxH", "The sprite's pixels; the default is its texture's, or 256x256",                      \
     .text = &scene_options.size},                                                                           \
    {"texture", 0, "[NAME=]PNG", "The sprite's texture, or a named one; - is standard input",                \
     .list = &scene_options.textures},                                                                       \
    {"material", 0, "MTL", "Take the technique, macros, values and states from a material",                  \
     .text = &scene_options.material},                                                                       \
    {"set", 0, "NAME=V[,V...]", "Set a property or uniform to numbers, or to a colour as #RRGGBB[AA]",       \
     .list = &scene_options.assignments},                                                                    \
    {"then", 0, "NAME=V[,V...]", "Draw the result again with these values changed; spaces separate several", \
     .list = &scene_options.later_draws},                                                                    \
    {"time", 0, "SECONDS", "The value of cc_time.x; the default is 0", .text = &scene_options.time},         \
    {"technique", 0, "N", "The technique, by its name or counted from 0", .text = &scene_options.technique}, \
    {"pass", 0, "N", "Only this pass, counted from 0", .text = &scene_options.pass},                         \
    {"precision", 0, "MODE", "highp: a desktop (default); as-written: a phone; mediump: one without highp",  \
     .text = &scene_options.precision},                                                                      \
    {"filter", 0, "MODE", "For the sprite's texture: linear (default) or nearest",                           \
     .text = &scene_options.filter},                                                                         \
    {"wrap", 0, "MODE", "For the sprite's texture: clamp-to-edge (default), repeat or mirrored-repeat",      \
     .text = &scene_options.wrap},                                                                           \
    {"time-limit", 0, "SECONDS", "Stop a draw sooner than the limit of 60", .text = &scene_options.seconds}, \
    {"deny-warnings", 0, NULL, "Exit 1 for warnings too", .flag = &scene_options.deny_warnings}
// clang-format on

// Fills `settings`, whose targets are then GL ones, and all of `request` but its technique. Reads the files.
bool read_scene_options(Arena *arena, CheckSettings *settings, SceneRequest *request);
bool read_technique_option(Arena *arena, const Effect *effect, SceneRequest *request);
// The effect, and the files that the options name.
Strings scene_input_files(Arena *arena, const char *effect);

// From 1 to `most` finite numbers between commas, into `numbers`. Returns how many, or 0 after complaining.
size_t parse_numbers(Arena *arena, const char *option, const char *value, size_t most, double *numbers);
// `#RRGGBB` or `#RRGGBBAA`, as four numbers from 0 to 1. Does not complain.
bool parse_hex_colour(const char *text, double colour[CHANNELS]);
