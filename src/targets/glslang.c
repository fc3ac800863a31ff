#include "targets/glslang.h"

#include "targets/limits.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdlib.h>

static glslang_resource_t browser_resources;
static Once once = ONCE_INITIALIZER;

static void start_glslang(void) {
    glslang_initialize_process();
    browser_resources = *glslang_default_resource();
    browser_resources.max_vertex_attribs = BROWSER_ATTRIBUTES;
    browser_resources.max_vertex_uniform_vectors = BROWSER_UNIFORM_VECTORS;
    browser_resources.max_fragment_uniform_vectors = BROWSER_UNIFORM_VECTORS;
    browser_resources.max_varying_vectors = BROWSER_VARYING_VECTORS;
    browser_resources.max_draw_buffers = BROWSER_DRAW_BUFFERS;
    browser_resources.min_program_texel_offset = BROWSER_LOWEST_TEXEL_OFFSET;
    browser_resources.max_program_texel_offset = BROWSER_HIGHEST_TEXEL_OFFSET;
}

// A line of the log is `ERROR: STRING:LINE: 'token' : reason`, with the first two parts optional.
static GlslangError read_error(Arena *arena, const char *line) {
    GlslangError error = {.token = "", .reason = line};
    const char *colon = is_digit(*line) ? strchr(line, ':') : NULL;
    if (colon) {
        char *rest = NULL;
        error.line = strtoul(colon + 1, &rest, 10);
        error.reason = rest + strspn(rest, ": ");
    }
    const char *quote_end = *error.reason == '\'' ? strstr(error.reason + 1, "' :") : NULL;
    if (quote_end) {
        error.token = arena_strndup(arena, error.reason + 1, (size_t)(quote_end - error.reason) - 1);
        error.reason = quote_end + strspn(quote_end, "': ");
    }
    return error;
}

static GlslangErrors read_log(Arena *arena, const char *log) {
    GlslangErrors errors = {0};
    Strings lines = text_split(arena, log, '\n');
    VEC_EACH (const char *, line, &lines)
        if (text_starts_with(*line, "ERROR: ") && !strstr(*line, "compilation errors.") &&
            !strstr(*line, "compilation terminated"))
            VEC_PUSH(arena, &errors, read_error(arena, *line + strlen("ERROR: ")));
    if (!errors.count)
        VEC_PUSH(arena, &errors,
                 (GlslangError){.token = "", .reason = "the compiler failed without saying why"});
    return errors;
}

static glslang_input_t describe_input(const char *text, Stage stage, const Backend *backend) {
    static const glslang_stage_t stages[STAGE_COUNT] = {GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_FRAGMENT,
                                                        GLSLANG_STAGE_COMPUTE};
    run_once(&once, start_glslang);
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = stages[stage],
                             .code = text,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = GLSLANG_MSG_CASCADING_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                             .resource = backend->is_es ? &browser_resources : glslang_default_resource()};
    if (backend->targets & TARGETS_SPIRV) {
        input.client = GLSLANG_CLIENT_VULKAN;
        input.client_version = GLSLANG_TARGET_VULKAN_1_1;
        input.target_language = GLSLANG_TARGET_SPV;
        input.target_language_version = GLSLANG_TARGET_SPV_1_3;
        input.messages |= GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT;
    }
    return input;
}

GlslangErrors glslang_check(Arena *arena, const char *text, Stage stage, const Backend *backend) {
    glslang_input_t input = describe_input(text, stage, backend);
    glslang_shader_t *shader = glslang_shader_create(&input);
    GlslangErrors errors = {0};
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        errors = read_log(arena, glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return errors;
}
