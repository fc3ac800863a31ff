#include "cli/scene_options.h"

#include "base/limits.h"
#include "cli/options.h"
#include "cli/output.h"
#include "diagnostics/damage.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

SceneOptions scene_options;

static bool read_number(const char *text, double *number) {
    if (text_in_list(text, "true false")) {
        *number = text_equal(text, "true");
        return true;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !end[strspn(end, " ")] && fabs(*number) <= FLT_MAX;
}

static const char *numbers_wanted(size_t most) {
    if (most == 1)
        return "a number";
    return most == 2 ? "a number, or two with a comma between" : "numbers with commas between";
}

size_t parse_numbers(Arena *arena, const char *option, const char *value, size_t most, double *numbers) {
    Strings parts = text_split(arena, value, ',');
    bool is_valid = parts.count && parts.count <= most && text_equal(text_join(arena, &parts, ","), value);
    for (size_t i = 0; is_valid && i < parts.count; i++)
        is_valid = read_number(parts.items[i], &numbers[i]);
    if (!is_valid)
        complain("%s takes %s, not `%s`", option, numbers_wanted(most), value);
    return is_valid ? parts.count : 0;
}

bool parse_hex_colour(const char *text, double colour[CHANNELS]) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits])
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | UINT8_MAX : bits;
    for (size_t channel = 0; channel < CHANNELS; channel++)
        colour[channel] = (double)(bits >> (ALPHA - channel) * 8 & UINT8_MAX) / UINT8_MAX;
    return true;
}

static bool parse_assignments(Arena *arena, const char *option, const Strings *texts, Assignments *list) {
    VEC_EACH (const char *const, text, texts) {
        const char *equals = strchr(*text, '=');
        if (!equals || equals == *text) {
            complain("%s takes NAME=VALUE, not `%s`", option, *text);
            return false;
        }
        Assignment assignment = {.name = arena_strndup(arena, *text, (size_t)(equals - *text))};
        size_t most = strlen(equals) + CHANNELS;
        VEC_RESERVE(arena, &assignment.numbers, most);
        assignment.numbers.count =
            parse_hex_colour(equals + 1, assignment.numbers.items)
                ? CHANNELS
                : parse_numbers(arena, arena_printf(arena, "%s %s", option, assignment.name), equals + 1,
                                most, assignment.numbers.items);
        if (!assignment.numbers.count)
            return false;
        VEC_PUSH(arena, list, assignment);
    }
    return true;
}

static bool read_assignments(Arena *arena, SceneRequest *request) {
    VEC_EACH (const char *, text, &scene_options.later_draws) {
        Strings changes = text_split(arena, *text, ' ');
        VEC_PUSH(arena, &request->later_draws, (Assignments){0});
        if (!parse_assignments(arena, "--then", &changes, &VEC_LAST(&request->later_draws)))
            return false;
    }
    return parse_assignments(arena, "--set", &scene_options.assignments, &request->assignments);
}

static bool read_size(const char *text, SceneRequest *request) {
    if (!text)
        return true;
    char *end = NULL;
    request->width = strtoul(text, &end, 10);
    if ((*end == 'x' || *end == 'X') && is_digit(end[1]))
        request->height = strtoul(end + 1, &end, 10);
    bool is_valid = is_digit(*text) && !*end && request->width && request->height &&
                    request->width <= LIMIT_IMAGE_SIDE && request->height <= LIMIT_IMAGE_SIDE;
    if (!is_valid)
        complain("--size takes WIDTHxHEIGHT, each from 1 to the limit of %d pixels, not `%s`",
                 LIMIT_IMAGE_SIDE, text);
    return is_valid;
}

// The PNG of a `[NAME=]PNG`. A file's own name may hold an equals sign.
static const char *texture_path(const char *text) {
    const char *end = text;
    while (is_word_byte(*end))
        end++;
    return end > text && *end == '=' && !file_exists(text) ? end + 1 : text;
}

Strings scene_input_files(Arena *arena, const char *effect) {
    Strings files = {0};
    VEC_PUSH(arena, &files, effect);
    if (scene_options.material)
        VEC_PUSH(arena, &files, scene_options.material);
    VEC_EACH (const char *, text, &scene_options.textures)
        VEC_PUSH(arena, &files, texture_path(*text));
    return files;
}

static bool read_textures(Arena *arena, SceneRequest *request) {
    VEC_EACH (const char *, text, &scene_options.textures) {
        const char *path = texture_path(*text);
        GivenTexture texture = {.name = path > *text ? arena_strndup(arena, *text, (size_t)(path - *text) - 1)
                                                     : NULL};
        const char *error = image_read(arena, path, &texture.image);
        if (error) {
            complain("%s", error);
            return false;
        }
        VEC_PUSH(arena, &request->textures, texture);
    }
    return true;
}

static bool read_material(Arena *arena, SceneRequest *request) {
    if (!scene_options.material)
        return true;
    Diagnostics found = {.arena = arena};
    Material *material = ARENA_NEW(arena, Material);
    const Source *source = source_read(arena, scene_options.material, &found.refusal);
    if (source && material_read(arena, source, material, &found)) {
        request->material = material;
        return true;
    }
    if (source)
        blame_damage(source, &found);
    print_findings(arena, &found);
    return false;
}

static bool read_targets(Arena *arena, TargetSet *targets) {
    *targets = TARGET_BIT(TARGET_WEBGL2);
    if (!parse_targets(arena, &scene_options.targets, targets))
        return false;
    if (*targets == TARGETS_ALL)
        *targets = TARGETS_DEFAULT;
    if (*targets & TARGETS_SPIRV)
        complain("vulkan and metal can be checked but not drawn; choose from webgl1, webgl2, gles2, gles3");
    return !(*targets & TARGETS_SPIRV);
}

static bool read_choices(Arena *arena, SceneRequest *request) {
    const SceneOptions *given = &scene_options;
    size_t precision = PRECISION_HIGHP;
    size_t seconds = LIMIT_DRAW_SECONDS;
    size_t *pass = ARENA_NEW(arena, size_t);
    bool is_valid = parse_choice(arena, "--precision", given->precision, PRECISION_NAMES, &precision) &&
                    parse_choice(arena, "--filter", given->filter, FILTER_NAMES, &(size_t){0}) &&
                    parse_choice(arena, "--wrap", given->wrap, WRAP_NAMES, &(size_t){0}) &&
                    parse_count("--time-limit", given->seconds, 1, LIMIT_DRAW_SECONDS, &seconds) &&
                    parse_count("--pass", given->pass, 0, UINT16_MAX, pass) &&
                    (!given->time || parse_numbers(arena, "--time", given->time, 1, &request->time));
    unsigned filter = sampling_mode_named(given->filter, 0);
    unsigned wrap = sampling_mode_named(given->wrap, 0);
    request->sprite_sampling = (Sampling){filter, filter, 0, wrap, wrap};
    request->precision = (Precision)precision;
    request->seconds = (unsigned)seconds;
    request->pass = given->pass ? pass : NULL;
    return is_valid;
}

bool read_scene_options(Arena *arena, CheckSettings *settings, SceneRequest *request) {
    bool is_valid = apply_shared_options(arena, settings) && read_targets(arena, &settings->targets) &&
                    read_choices(arena, request) && read_size(scene_options.size, request) &&
                    read_assignments(arena, request) && read_material(arena, request) &&
                    read_textures(arena, request);
    request->pins = settings->pins;
    return is_valid;
}

bool read_technique_option(Arena *arena, const Effect *effect, SceneRequest *request) {
    if (!scene_options.technique)
        return true;
    size_t *index = ARENA_NEW(arena, size_t);
    request->technique = index;
    Strings choices = {0};
    YAML_EACH (entry, yaml_get(effect->manifest, "techniques"), YAML_LIST) {
        const YamlNode *name = yaml_get(entry->value, "name");
        const char *number = arena_printf(arena, "%zu", *index);
        if (text_equal(scene_options.technique, number) ||
            (name && text_equal(scene_options.technique, name->text)))
            return true;
        VEC_PUSH(arena, &choices, name ? arena_printf(arena, "%s (%s)", number, name->text) : number);
        ++*index;
    }
    complain("%s has no technique `%s`; it has %s", effect->source->path, scene_options.technique,
             text_join(arena, &choices, ", "));
    return false;
}
