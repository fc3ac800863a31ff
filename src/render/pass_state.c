#include "render/pass_state.h"

#include "base/text.h"

#include <GLES3/gl3.h>

// The members of one of the engine's enumerations, in its order, up to a NULL name.
typedef struct {
    const char *name;
    unsigned constant;
} Member;

static const Member factors[] = {{"zero", GL_ZERO},
                                 {"one", GL_ONE},
                                 {"src_alpha", GL_SRC_ALPHA},
                                 {"dst_alpha", GL_DST_ALPHA},
                                 {"one_minus_src_alpha", GL_ONE_MINUS_SRC_ALPHA},
                                 {"one_minus_dst_alpha", GL_ONE_MINUS_DST_ALPHA},
                                 {"src_color", GL_SRC_COLOR},
                                 {"dst_color", GL_DST_COLOR},
                                 {"one_minus_src_color", GL_ONE_MINUS_SRC_COLOR},
                                 {"one_minus_dst_color", GL_ONE_MINUS_DST_COLOR},
                                 {"src_alpha_saturate", GL_SRC_ALPHA_SATURATE},
                                 {"constant_color", GL_CONSTANT_COLOR},
                                 {"one_minus_constant_color", GL_ONE_MINUS_CONSTANT_COLOR},
                                 {"constant_alpha", GL_CONSTANT_ALPHA},
                                 {"one_minus_constant_alpha", GL_ONE_MINUS_CONSTANT_ALPHA},
                                 {0}};
static const Member equations[] = {
    {"add", GL_FUNC_ADD}, {"sub", GL_FUNC_SUBTRACT}, {"rev_sub", GL_FUNC_REVERSE_SUBTRACT},
    {"min", GL_MIN},      {"max", GL_MAX},           {0}};
static const Member comparisons[] = {
    {"never", GL_NEVER},          {"less", GL_LESS},       {"equal", GL_EQUAL},
    {"less_equal", GL_LEQUAL},    {"greater", GL_GREATER}, {"not_equal", GL_NOTEQUAL},
    {"greater_equal", GL_GEQUAL}, {"always", GL_ALWAYS},   {0}};
static const Member operations[] = {
    {"zero", GL_ZERO},           {"keep", GL_KEEP},           {"replace", GL_REPLACE},
    {"incr", GL_INCR},           {"decr", GL_DECR},           {"invert", GL_INVERT},
    {"incr_wrap", GL_INCR_WRAP}, {"decr_wrap", GL_DECR_WRAP}, {0}};
static const Member faces[] = {{"none", 0}, {"front", GL_FRONT}, {"back", GL_BACK}, {0}};
// Only those that GL ES has; "" holds the place of the others.
static const Member primitives[] = {{"point_list", GL_POINTS},
                                    {"line_list", GL_LINES},
                                    {"line_strip", GL_LINE_STRIP},
                                    {"line_loop", GL_LINE_LOOP},
                                    {"", GL_TRIANGLES},
                                    {"", GL_TRIANGLES},
                                    {"", GL_TRIANGLES},
                                    {"triangle_list", GL_TRIANGLES},
                                    {"triangle_strip", GL_TRIANGLE_STRIP},
                                    {"triangle_fan", GL_TRIANGLE_FAN},
                                    {0}};
static const Member filters[] = {
    {"none", 0}, {"point", GL_NEAREST}, {"linear", GL_LINEAR}, {"anisotropic", GL_LINEAR}, {0}};
static const Member addresses[] = {{"wrap", GL_REPEAT},
                                   {"mirror", GL_MIRRORED_REPEAT},
                                   {"clamp", GL_CLAMP_TO_EDGE},
                                   {"border", GL_CLAMP_TO_EDGE},
                                   {0}};
static const Member meta_modes[] = {{"repeat", GL_REPEAT},
                                    {"mirrored-repeat", GL_MIRRORED_REPEAT},
                                    {"clamp-to-edge", GL_CLAMP_TO_EDGE},
                                    {"nearest", GL_NEAREST},
                                    {"linear", GL_LINEAR},
                                    {0}};

// A manifest names a member, and a material gives its number.
static unsigned member(const YamlNode *node, const Member *members, unsigned fallback) {
    for (size_t i = 0; node && members[i].name; i++)
        if (node->kind == YAML_NUMBER
                ? node->number == (double)i
                : node->kind == YAML_STRING && text_equal_ignoring_case(node->text, members[i].name))
            return members[i].constant;
    return fallback;
}

// One group of settings, as the pass and the material have it.
typedef struct {
    const YamlNode *pass, *material;
} Group;

static Group subgroup(Group group, const char *key) {
    return (Group){yaml_get(group.pass, key), yaml_get(group.material, key)};
}

static const YamlNode *setting(Group group, const char *key) {
    Group both = subgroup(group, key);
    return both.material ? both.material : both.pass;
}

static bool flag(const YamlNode *node, bool fallback) {
    return node ? yaml_truthy(node) : fallback;
}

static unsigned bits(const YamlNode *node, unsigned fallback) {
    return yaml_is(node, YAML_NUMBER) && node->number >= 0 && node->number <= UINT32_MAX
               ? (unsigned)node->number
               : fallback;
}

// A key without `Front` or `Back` sets both faces.
static const YamlNode *face_setting(Arena *arena, Group group, const char *key, const char *face) {
    const YamlNode *own = setting(group, arena_printf(arena, "%s%s", key, face));
    return own ? own : setting(group, key);
}

static StencilState stencil_state(Arena *arena, Group group, const char *face) {
    return (StencilState){
        .is_on = flag(face_setting(arena, group, "stencilTest", face), false),
        .function = member(face_setting(arena, group, "stencilFunc", face), comparisons, GL_ALWAYS),
        .fail = member(face_setting(arena, group, "stencilFailOp", face), operations, GL_KEEP),
        .depth_fail = member(face_setting(arena, group, "stencilZFailOp", face), operations, GL_KEEP),
        .pass = member(face_setting(arena, group, "stencilPassOp", face), operations, GL_KEEP),
        .reference = bits(face_setting(arena, group, "stencilRef", face), 1),
        .read_mask = bits(face_setting(arena, group, "stencilReadMask", face), UINT16_MAX),
        .write_mask = bits(face_setting(arena, group, "stencilWriteMask", face), UINT16_MAX)};
}

static bool writes_channel(const YamlNode *mask, size_t channel) {
    if (!yaml_is(mask, YAML_STRING))
        return (bits(mask, UINT32_MAX) >> channel & 1) != 0;
    return text_equal_ignoring_case(mask->text, "all") || strchr(mask->text, "rgba"[channel]) ||
           strchr(mask->text, "RGBA"[channel]);
}

static void read_blending(Group blending, PassState *state) {
    static const char *const components[] = {"x", "y", "z", "w"};
    Group targets = subgroup(blending, "targets");
    Group target = {yaml_at(targets.pass, 0), yaml_at(targets.material, 0)};
    state->blends = flag(setting(target, "blend"), false);
    state->colour = (BlendTerm){member(setting(target, "blendSrc"), factors, GL_ONE),
                                member(setting(target, "blendDst"), factors, GL_ZERO),
                                member(setting(target, "blendEq"), equations, GL_FUNC_ADD)};
    state->alpha = (BlendTerm){member(setting(target, "blendSrcAlpha"), factors, GL_ONE),
                               member(setting(target, "blendDstAlpha"), factors, GL_ZERO),
                               member(setting(target, "blendAlphaEq"), equations, GL_FUNC_ADD)};
    const YamlNode *colour = setting(blending, "blendColor");
    for (size_t i = 0; i < COUNT_OF(components); i++) {
        const YamlNode *part =
            yaml_is(colour, YAML_LIST) ? yaml_at(colour, i) : yaml_get(colour, components[i]);
        state->blend_colour[i] = part ? (float)part->number : 0;
        state->writes[i] = writes_channel(setting(target, "blendColorMask"), i);
    }
}

PassState pass_state(Arena *arena, const YamlNode *pass, const YamlNode *overrides) {
    Group all = {pass, overrides};
    Group rasteriser = subgroup(all, "rasterizerState");
    Group depth = subgroup(all, "depthStencilState");
    PassState state = {
        .primitive = member(setting(all, "primitive"), primitives, GL_TRIANGLES),
        .culled_face = member(setting(rasteriser, "cullMode"), faces, GL_BACK),
        .front_face = flag(setting(rasteriser, "isFrontFaceCCW"), true) ? GL_CCW : GL_CW,
        .tests_depth = flag(setting(depth, "depthTest"), true),
        .writes_depth = flag(setting(depth, "depthWrite"), true),
        .depth_function = member(setting(depth, "depthFunc"), comparisons, GL_LESS),
        .stencil = {stencil_state(arena, depth, "Front"), stencil_state(arena, depth, "Back")}};
    read_blending(subgroup(all, "blendState"), &state);
    return state;
}

static unsigned filter_of(const YamlNode *node) {
    return member(node, filters, GL_LINEAR) == GL_LINEAR ? GL_LINEAR : GL_NEAREST;
}

Sampling sampling_of_property(const YamlNode *sampler) {
    return (Sampling){.minify = filter_of(yaml_get(sampler, "minFilter")),
                      .magnify = filter_of(yaml_get(sampler, "magFilter")),
                      .mipmap = member(yaml_get(sampler, "mipFilter"), filters, 0),
                      .wrap_u = member(yaml_get(sampler, "addressU"), addresses, GL_REPEAT),
                      .wrap_v = member(yaml_get(sampler, "addressV"), addresses, GL_REPEAT)};
}

Sampling sampling_of_sprite(void) {
    return (Sampling){GL_LINEAR, GL_LINEAR, 0, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE};
}

unsigned sampling_mode_named(const char *name, unsigned fallback) {
    return name ? member(&(YamlNode){.kind = YAML_STRING, .text = name}, meta_modes, fallback) : fallback;
}
