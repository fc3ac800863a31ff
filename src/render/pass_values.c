// Lays the material's values and then the user's over the effect's defaults.
#include "render/scene_steps.h"

static bool refuse_name(const Scene *scene, const char *name, bool is_texture, Diagnostics *findings) {
    Arena *arena = findings->arena;
    Strings known = {0};
    Map seen = {0};
    VEC_EACH (const ScenePass, pass, &scene->passes)
        VEC_EACH (const Slot, slot, &pass->uniforms->slots)
            if ((slot->uniform->textures != NULL) == is_texture && !is_engine_name(slot->name) &&
                map_add(arena, &seen, atom_of(slot->name)))
                VEC_PUSH(arena, &known, slot->name);
    text_sort(&known);
    const char *nearest = text_nearest(name, &known);
    return scene_refuse(scene, findings, "%s names `%s`, which is not one of its %s%s; it has %s",
                        is_texture ? "--texture" : "--set", name, is_texture ? "textures" : "values",
                        nearest ? arena_printf(arena, " (did you mean `%s`?)", nearest) : "",
                        known.count ? text_join(arena, &known, ", ") : "none");
}

static bool assign(const Scene *scene, size_t draw, const Assignment *assignment, Diagnostics *findings) {
    bool is_known = false;
    size_t count = assignment->numbers.count;
    VEC_EACH (const ScenePass, pass, &scene->passes) {
        const Slot *slot = uniforms_slot(&pass->uniforms[draw], assignment->name);
        if (!slot)
            continue;
        if (slot->uniform->textures)
            return scene_refuse(scene, findings, "`%s` is a texture; give it with --texture %s=PNG",
                                slot->name, slot->name);
        if (count % slot->stride || count > slot->count)
            return scene_refuse(scene, findings, "`%s` takes %zu number%s%s, not %zu", slot->name,
                                slot->stride, text_plural(slot->stride),
                                slot->count > slot->stride
                                    ? arena_printf(findings->arena, " for each of up to %zu elements",
                                                   slot->count / slot->stride)
                                    : "",
                                count);
        slot_set_numbers(slot, 0, assignment->numbers.items, count);
        is_known = true;
    }
    return is_known || refuse_name(scene, assignment->name, false, findings);
}

static bool assign_all(const Scene *scene, size_t draw, const Assignments *list, Diagnostics *findings) {
    VEC_EACH (const Assignment, assignment, list)
        if (!assign(scene, draw, assignment, findings))
            return false;
    return true;
}

static bool give_texture(const Scene *scene, size_t draw, const GivenTexture *given, Diagnostics *findings) {
    bool is_known = !given->name || text_equal(given->name, SPRITE_TEXTURE);
    VEC_EACH (const ScenePass, pass, &scene->passes) {
        const Slot *slot = given->name ? uniforms_slot(&pass->uniforms[draw], given->name) : NULL;
        if (!slot || !slot->uniform->textures)
            continue;
        for (size_t i = 0; i < slot->count; i++)
            slot->uniform->textures[i].image = given->image;
        slot->uniform->is_supplied = is_known = true;
    }
    return is_known || refuse_name(scene, given->name, true, findings);
}

static unsigned either(unsigned first, unsigned second) {
    return first ? first : second;
}

// The sprite's picture is sampled as a sprite's is, unless the effect or the user says otherwise.
static void set_input_sampling(const Scene *scene, const ScenePass *pass, const Uniforms *uniforms) {
    const Slot *slot = pass->input ? uniforms_slot(uniforms, atom_text(pass->input)) : NULL;
    if (!slot || !slot->uniform->textures)
        return;
    const YamlNode *written = slot->property ? yaml_get(slot->property->node, "sampler") : NULL;
    Sampling usual = written ? sampling_of_property(written) : sampling_of_sprite();
    Sampling asked = scene->request->sprite_sampling;
    slot->uniform->textures->sampling =
        (Sampling){either(asked.minify, usual.minify), either(asked.magnify, usual.magnify), 0,
                   either(asked.wrap_u, usual.wrap_u), either(asked.wrap_v, usual.wrap_v)};
}

static bool assign_draw(const Scene *scene, size_t draw, Diagnostics *findings) {
    const SceneRequest *request = scene->request;
    VEC_EACH (const GivenTexture, texture, &request->textures)
        if (!give_texture(scene, draw, texture, findings))
            return false;
    VEC_EACH (const ScenePass, pass, &scene->passes)
        set_input_sampling(scene, pass, &pass->uniforms[draw]);
    bool is_valid = assign_all(scene, draw, &request->assignments, findings);
    for (size_t earlier = 0; is_valid && earlier < draw; earlier++)
        is_valid = assign_all(scene, draw, &request->later_draws.items[earlier], findings);
    return is_valid;
}

bool assign_values(Scene *scene, Diagnostics *findings) {
    VEC_EACH (ScenePass, pass, &scene->passes) {
        pass->uniforms = ARENA_ARRAY(findings->arena, Uniforms, scene->draws);
        for (size_t draw = 0; draw < scene->draws; draw++) {
            pass->uniforms[draw] = uniforms_of_pass(findings->arena, scene->effect, pass->pass);
            uniforms_set_engine(&pass->uniforms[draw], (double)scene->width, (double)scene->height,
                                scene->request->time);
        }
        if (scene->request->material && !apply_material(scene, pass, findings))
            return false;
    }
    for (size_t draw = 0; draw < scene->draws; draw++)
        if (!assign_draw(scene, draw, findings))
            return false;
    return true;
}
