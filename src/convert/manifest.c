// The keys and defaults of an old manifest.
#include "convert/conversion.h"

#include "effect/property.h"
#include "rules/manifest_edits.h"

typedef struct {
    const char *key, *value;
} Default;

static void add_missing(Rewrite *rewrite, const YamlNode *map, const Default *defaults, size_t count) {
    Strings entries = {0};
    for (size_t i = 0; i < count; i++)
        if (!yaml_entry(map, defaults[i].key))
            VEC_PUSH(rewrite->arena, &entries,
                     arena_printf(rewrite->arena, "%s: %s", defaults[i].key, defaults[i].value));
    manifest_add(rewrite, map, &entries);
}

// Creator 2 drew without depth, and blended by source alpha, unless told otherwise.
void keep_state_defaults(Conversion *work, Rewrite *rewrite) {
    static const Default blend[] = {{"blendSrc", "src_alpha"},
                                    {"blendDst", "one_minus_src_alpha"},
                                    {"blendSrcAlpha", "src_alpha"},
                                    {"blendDstAlpha", "one_minus_src_alpha"}};
    static const Default depth[] = {{"depthTest", "false"}, {"depthWrite", "false"}};
    Map done = {0};
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *target = yaml_at(yaml_get(yaml_get(pass->node, "blendState"), "targets"), 0);
        const YamlNode *state = yaml_get(pass->node, "depthStencilState");
        if (yaml_truthy(yaml_get(target, "blend")) && map_add(work->arena, &done, (uintptr_t)target))
            add_missing(rewrite, target, blend, COUNT_OF(blend));
        if (yaml_is(state, YAML_MAP) && map_add(work->arena, &done, (uintptr_t)state))
            add_missing(rewrite, state, depth, COUNT_OF(depth));
        if (!state && yaml_is(pass->node, YAML_MAP) && map_add(work->arena, &done, (uintptr_t)pass->node))
            manifest_add_one(rewrite, pass->node,
                             "depthStencilState: { depthTest: false, depthWrite: false }");
    }
}

void update_property_keys(Conversion *work, Rewrite *rewrite) {
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        YAML_EACH (property, yaml_get(pass->node, "properties"), YAML_MAP) {
            const YamlEntry *inspector = yaml_entry(property->value, "inspector");
            const YamlEntry *type = yaml_entry(property->value, "type");
            if (inspector && !yaml_entry(property->value, "editor"))
                manifest_replace(rewrite, inspector->key, "editor");
            if (type)
                manifest_remove(rewrite, property->value, type);
        }
        // These named Creator 2's render queues. Blending now chooses the queue.
        const YamlEntry *stage = yaml_entry(pass->node, "stage");
        if (work->from == ERA_CREATOR2 && stage && text_in_list(stage->value->text, "opaque transparent"))
            manifest_replace(rewrite, stage->value, "default");
        else if (work->from == ERA_CREATOR2 && stage && text_equal(stage->value->text, "shadowcast"))
            leave_task(work, "shadowcast",
                       "a shadow pass now has `phase: shadow-caster`, and writes the depth that "
                       "`builtin-standard` does");
    }
}

static bool is_used_by_any_pass(const Rewrite *rewrite, const YamlNode *key) {
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        Properties properties = pass_properties(rewrite->arena, pass);
        VEC_EACH (const Property, property, &properties)
            if (property->key == key && (property->uniform || !pass->program || !pass->program->expanded))
                return true;
    }
    return false;
}

static void fit_default(Conversion *work, Rewrite *rewrite, const Property *property) {
    size_t given = property->value->kind == YAML_LIST ? property->value->entries.count : 1;
    if (given == property->components || !type_is_numeric(property->uniform->type) ||
        property->uniform->is_array)
        return;
    Strings numbers = {0};
    for (size_t i = 0; i < property->components; i++) {
        double number = 0;
        if (i < given && !property_default_component(property, i, &number))
            return;
        VEC_PUSH(work->arena, &numbers, arena_printf(work->arena, "%.9g", number));
    }
    manifest_replace(rewrite, property->value,
                     arena_printf(work->arena, "[%s]", text_join(work->arena, &numbers, ", ")));
    leave_task(work, property->name,
               "the default of `%s` had %zu number%s, and now has the %zu that its uniform needs",
               property->name, given, text_plural(given), property->components);
}

// Old importers let a property differ from its uniform, or have none.
void match_properties(Conversion *work, Rewrite *rewrite) {
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *map = yaml_get(pass->node, "properties");
        Properties properties = pass_properties(work->arena, pass);
        VEC_EACH (const Property, property, &properties) {
            if (property->uniform && property->value && property->swizzle)
                fit_default(work, rewrite, property);
            if (property->uniform || !property->swizzle || is_used_by_any_pass(rewrite, property->key) ||
                map_get(&rewrite->spelt, atom_of(property->uniform_name)) ||
                !manifest_comment_out(rewrite, map, yaml_entry(map, property->name)))
                continue;
            leave_task(work, arena_printf(work->arena, "# %s", property->name),
                       "the property `%s` sets no uniform, so it is now a comment", property->name);
        }
    }
}
