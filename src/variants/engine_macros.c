#include "variants/engine_macros.h"

typedef enum { BY_SCENE, BY_MODEL } Setter;

// `values` holds one digit for each, the plain one first. Any other `CC_` macro is set only by a pass or by
// one of the engine's own components, and stays unset.
static const struct {
    const char *name, *values;
    Setter setter;
} engine_macros[] = {
    {"CC_USE_HDR", "10", BY_SCENE},
    {"CC_USE_FOG", "40123", BY_SCENE},
    {"CC_USE_ACCURATE_FOG", "01", BY_SCENE},
    {"CC_USE_IBL", "012", BY_SCENE},
    {"CC_USE_DIFFUSEMAP", "012", BY_SCENE},
    {"CC_IBL_CONVOLUTED", "01", BY_SCENE},
    {"CC_TONE_MAPPING_TYPE", "01", BY_SCENE},
    {"CC_SHADOW_TYPE", "012", BY_SCENE},
    {"CC_DIR_LIGHT_SHADOW_TYPE", "012", BY_SCENE},
    {"CC_DIR_SHADOW_PCF_TYPE", "0123", BY_SCENE},
    {"CC_CASCADED_LAYERS_TRANSITION", "01", BY_SCENE},
    {"CC_SUPPORT_CASCADED_SHADOW_MAP", "10", BY_SCENE},
    {"CC_SHADOWMAP_FORMAT", "01", BY_SCENE},
    {"CC_SHADOWMAP_USE_LINEAR_DEPTH", "01", BY_SCENE},
    {"CC_USE_DEBUG_VIEW", "012", BY_SCENE},
    {"CC_USE_FLOAT_OUTPUT", "01", BY_SCENE},
    {"CC_USE_RGBE_OUTPUT", "01", BY_SCENE},
    {"CC_USE_EMBEDDED_ALPHA", "01", BY_SCENE},
    {"CC_RECEIVE_SHADOW", "10", BY_MODEL},
    {"CC_USE_LIGHTMAP", "012", BY_MODEL},
    {"CC_LIGHT_MAP_VERSION", "02", BY_MODEL},
    {"CC_USE_LIGHT_PROBE", "01", BY_MODEL},
    {"CC_USE_REFLECTION_PROBE", "01234", BY_MODEL},
    {"CC_DISABLE_DIRECTIONAL_LIGHT", "01", BY_MODEL},
    {"CC_IS_TRANSPARENCY_PASS", "01", BY_MODEL},
    {"CC_USE_SKINNING", "01", BY_MODEL},
    {"CC_USE_BAKED_ANIMATION", "01", BY_MODEL},
    {"CC_USE_REAL_TIME_JOINT_TEXTURE", "01", BY_MODEL},
    {"CC_USE_MORPH", "01", BY_MODEL},
    {"CC_MORPH_TARGET_HAS_POSITION", "01", BY_MODEL},
    {"CC_MORPH_TARGET_HAS_NORMAL", "01", BY_MODEL},
    {"CC_MORPH_TARGET_HAS_TANGENT", "01", BY_MODEL},
    {"CC_MORPH_TARGET_USE_TEXTURE", "01", BY_MODEL},
    {"CC_MORPH_PRECOMPUTED", "01", BY_MODEL},
    {"CC_RENDER_MODE", "01234", BY_MODEL},
    {"CC_USE_WORLD_SPACE", "01", BY_MODEL},
};

// The first macro never has one of its values while the second has one of its own.
static const char *const never_together[][4] = {
    {"CC_USE_BAKED_ANIMATION", "1", "CC_USE_SKINNING", "0"},
    {"CC_USE_REAL_TIME_JOINT_TEXTURE", "1", "CC_USE_SKINNING", "0"},
    {"CC_USE_REAL_TIME_JOINT_TEXTURE", "1", "CC_USE_BAKED_ANIMATION", "1"},
    {"CC_MORPH_TARGET_HAS_POSITION", "1", "CC_USE_MORPH", "0"},
    {"CC_MORPH_TARGET_HAS_NORMAL", "1", "CC_USE_MORPH", "0"},
    {"CC_MORPH_TARGET_HAS_TANGENT", "1", "CC_USE_MORPH", "0"},
    {"CC_MORPH_TARGET_USE_TEXTURE", "1", "CC_USE_MORPH", "0"},
    {"CC_MORPH_PRECOMPUTED", "1", "CC_USE_MORPH", "0"},
    {"CC_USE_DIFFUSEMAP", "12", "CC_USE_IBL", "0"},
    {"CC_LIGHT_MAP_VERSION", "2", "CC_USE_LIGHTMAP", "0"},
    {"CC_DIR_LIGHT_SHADOW_TYPE", "2", "CC_SUPPORT_CASCADED_SHADOW_MAP", "0"},
};

void engine_axis_values(Arena *arena, const Macro *macro, bool varies, bool is_sprite, Axis *axis) {
    for (size_t i = 0; i < COUNT_OF(engine_macros); i++) {
        if (!text_equal(engine_macros[i].name, atom_text(macro->name)))
            continue;
        const char *values = engine_macros[i].values;
        size_t count = varies && !(is_sprite && engine_macros[i].setter == BY_MODEL) ? strlen(values) : 1;
        for (size_t value = 0; value < count; value++)
            VEC_PUSH(arena, &axis->values, atom_intern(values + value, 1));
        return;
    }
}

static bool find_side(const Space *space, const char *name, const char *values, size_t *axis,
                      uint32_t *choices) {
    for (*axis = 0; *axis < space->axes.count; ++*axis) {
        const Axis *candidate = &space->axes.items[*axis];
        if (!text_equal(atom_text(candidate->name), name))
            continue;
        for (size_t choice = 0; choice < candidate->values.count; choice++)
            if (strstr(values, atom_text(candidate->values.items[choice])))
                *choices |= 1U << choice;
        // What the user pins is taken to occur.
        return *choices && candidate->values.count > 1;
    }
    return false;
}

void engine_add_exclusions(Arena *arena, Space *space) {
    for (size_t i = 0; i < COUNT_OF(never_together); i++) {
        const char *const *row = never_together[i];
        Exclusion exclusion = {0};
        if (find_side(space, row[0], row[1], &exclusion.axes[0], &exclusion.choices[0]) &&
            find_side(space, row[2], row[3], &exclusion.axes[1], &exclusion.choices[1]))
            VEC_PUSH(arena, &space->exclusions, exclusion);
    }
}
