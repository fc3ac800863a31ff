// A name is held against the effects that the scenes lead it to. When they do not settle that, it is reported
// only if no effect or chunk of the project or the engine has such a word.
#include "lints/scripts/scripts.h"

#include "base/path.h"
#include "lints/lint.h"
#include "lints/material/values.h"
#include "lints/suggestion.h"
#include "project/creator_settings.h"
#include "project/inputs.h"

#define FADE                                                                                                 \
    .pass = "properties:\n  fade: { value: 1 }", .frag = "uniform Params { float fade; };",                  \
    .body = "color.rgb *= fade;", .component = "\"__type__\": \"cc.Sprite\""
#define MATERIAL "this.getComponent(Sprite).material"

const Rule rule_unknown_script_property = {
    .name = "unknown-script-property",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A script names a property that the material's effect does not have",
    .why = "`setProperty` only logs a warning and changes nothing, and `getProperty` returns null.",
    .bad = {FADE, .script = MATERIAL ".setProperty('faded', 0.5);"},
    .good = {FADE, .script = MATERIAL ".setProperty('fade', 0.5);"},
};

const Rule rule_script_value_type = {
    .name = "script-value-type",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A script gives a property a value of the wrong type",
    .why = "The engine writes the components that it expects. Those that the value lacks become NaN, and a "
           "native app ignores the value, or crashes if it is a debug build. A list sets the elements of an "
           "array, not the components of a vector.",
    .bad = {FADE, .script = MATERIAL ".setProperty('fade', new Vec2(0, 1));"},
    .good = {FADE, .script = MATERIAL ".setProperty('fade', 1);"},
};

#define GREY                                                                                                 \
    .body = "#if USE_GRAY\n  color.rgb = color.ggg;\n#endif", .component = "\"__type__\": \"cc.Sprite\""

const Rule rule_unknown_script_macro = {
    .name = "unknown-script-macro",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A script sets a macro that the material's effect does not have",
    .why = "The engine ignores it with no warning, so the feature never turns on.",
    .bad = {GREY, .script = MATERIAL ".recompileShaders({ USE_GREY: true });"},
    .good = {GREY, .script = MATERIAL ".recompileShaders({ USE_GRAY: true });"},
};

const Rule rule_unknown_effect_name = {
    .name = "unknown-effect-name",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A script asks for an effect by a name that no effect has",
    .why =
        "The material gets no pass and draws nothing, with no warning. An effect's name is its path from "
        "`assets/effects`, without the extension, so `assets/resources/glow.effect` is `../resources/glow`.",
    .bad = {.script = "new Material().initialize({ effectName: 'example' });"},
    .good = {.script = "new Material().initialize({ effectName: '../example' });"},
};

typedef VEC(const Effect *) Effects;

typedef struct {
    const ScriptLint *lint;
    Arena *arena;
    const Surroundings *surroundings;
    const char *path; // of the script, absolute
    Table reached;    // from a MaterialSource to the Strings of its effects' paths; none when it is not known
} Checking;

// ---- Effects' names

static Strings all_effects(const Checking *work) {
    Strings paths = {0};
    const AssetIndex *engine = work->surroundings->engine_assets;
    VEC_EACH (const char *const, path, &work->surroundings->project->effects)
        VEC_PUSH(work->arena, &paths, *path);
    for (size_t i = 0; engine && i < engine->effects.count; i++)
        VEC_PUSH(work->arena, &paths, engine->effects.items[i]);
    return paths;
}

static const char *effect_named(const Checking *work, const char *name) {
    Strings paths = all_effects(work);
    VEC_EACH (const char *, path, &paths)
        if (text_equal(effect_asset_name(work->arena, work->surroundings, *path), name))
            return *path;
    return find_effect(work->surroundings, name);
}

// The engine's effects moved between releases, and before 3.6 they also had names without `builtin-`.
static bool may_be_built_in(const Checking *work, const char *name) {
    const AssetIndex *engine = work->surroundings->engine_assets;
    int release = surroundings_release(work->surroundings);
    if (!engine || !engine->effects.count)
        return !text_starts_with(name, "../");
    if (release >= 306 && release == creator_release(work->surroundings->search.engine->version))
        return false;
    VEC_EACH (const char *const, path, &engine->effects) {
        const char *own = path_without_extension(work->arena, path_name(*path));
        if (text_equal(own, path_name(name)) ||
            text_equal(own, arena_printf(work->arena, "builtin-%s", name)))
            return true;
    }
    return false;
}

static void check_effect_name(const Checking *work, const ScriptName *name) {
    if (effect_named(work, name->text))
        return;
    Strings paths = all_effects(work);
    Strings names = {0};
    const char *elsewhere = NULL;
    bool is_projects = false;
    const char *wanted = path_without_extension(work->arena, path_name(name->text));
    for (size_t i = 0; i < paths.count; i++) {
        const char *known = effect_asset_name(work->arena, work->surroundings, paths.items[i]);
        VEC_PUSH(work->arena, &names, known);
        if (!elsewhere && (text_equal(path_name(known), wanted) ||
                           text_equal(path_name(known), arena_printf(work->arena, "builtin-%s", wanted)))) {
            elsewhere = known;
            is_projects = i < work->surroundings->project->effects.count;
        }
    }
    bool knows_engine = work->surroundings->engine_assets && work->surroundings->engine_assets->effects.count;
    if (may_be_built_in(work, name->text) &&
        (knows_engine || !is_projects || text_starts_with(wanted, "builtin-")))
        return;
    Diagnostic *finding =
        diagnose(work->lint->diagnostics, &rule_unknown_effect_name, name->origin,
                 "no effect is named `%s`, so a material made from it draws nothing", name->text);
    if (elsewhere)
        diagnostic_help(finding, "write `%s`", elsewhere);
    else if (!suggest_name(finding, name->text, &names))
        diagnostic_help(finding, "an effect's name is its path from `assets/effects`, without the extension");
}

// ---- What a call can reach

static Strings find_reached(const Checking *work, MaterialSource source) {
    Strings uuids = {0};
    Strings paths = {0};
    Table seen = {0};
    if (source.kind == FROM_EFFECT_NAME && effect_named(work, source.name))
        VEC_PUSH(work->arena, &paths, effect_named(work, source.name));
    if (source.kind != FROM_FIELD ||
        !project_resolve(work->surroundings->project, work->arena, work->path, source, &uuids))
        return paths;
    VEC_EACH (const char *, uuid, &uuids) {
        const char *path = find_effect(work->surroundings, *uuid);
        path =
            path ? path : find_material_effect(work->surroundings, load_material(work->lint->loader, *uuid));
        if (!path)
            return (Strings){0};
        if (table_add(work->arena, &seen, text_key(path)))
            VEC_PUSH(work->arena, &paths, path);
    }
    return paths;
}

static Strings reached_paths(Checking *work, const ScriptName *name) {
    Strings all = {0};
    Table seen = {0};
    VEC_EACH (const MaterialSource, source, &name->sources) {
        Key key = text_pair_key(source->name, source->kind, 0);
        const Strings *paths = table_get(&work->reached, key);
        if (!paths) {
            Strings found = find_reached(work, *source);
            paths = arena_copy(work->arena, &found, sizeof found);
            table_put(work->arena, &work->reached, key, paths);
        }
        if (!paths->count)
            return (Strings){0};
        VEC_EACH (const char *const, path, paths)
            if (table_add(work->arena, &seen, text_key(*path)))
                VEC_PUSH(work->arena, &all, *path);
    }
    return all;
}

// None when one of them does not import.
static Effects load_effects(const Checking *work, const Strings *paths) {
    Effects effects = {0};
    VEC_EACH (const char *const, path, paths) {
        const Effect *effect = load_effect(work->lint->loader, *path);
        if (!effect)
            return (Effects){0};
        VEC_PUSH(work->arena, &effects, effect);
    }
    return effects;
}

// ---- Values

// NULL when the engine can use the value.
static const char *describe_misfit(Arena *arena, const GivenValue *value, const Property *property) {
    bool is_sampler = property->uniform->type.base == TYPE_OPAQUE;
    bool is_scalar = !is_sampler && property->components == 1;
    switch (value->kind) {
    case GIVEN_NUMBER: return is_scalar ? NULL : "a number";
    case GIVEN_BOOLEAN: return is_scalar ? NULL : "a boolean";
    case GIVEN_STRING: return "a string";
    case GIVEN_NUMBER_LIST: return is_scalar ? NULL : "a list of numbers";
    case GIVEN_VECTOR:
    case GIVEN_COLOUR:
        if (!is_sampler && property_takes(property, value->components))
            return NULL;
        return value->kind == GIVEN_COLOUR ? "a `Color`"
                                           : arena_printf(arena, "%zu numbers", value->components);
    default: return NULL;
    }
}

static void check_value(const Checking *work, const ScriptName *name, const Property *property) {
    const GivenValue *value = &name->value;
    Diagnostics *diagnostics = work->lint->diagnostics;
    const char *misfit = describe_misfit(work->arena, value, property);
    if (misfit) {
        const char *type = property_type_name(work->arena, property);
        Diagnostic *finding = diagnose(diagnostics, &rule_script_value_type, value->origin,
                                       "`%s` needs a `%s`, but is given %s, so the shader gets a wrong value",
                                       name->text, type, misfit);
        diagnostic_note(finding, origin_in_user_code(property->uniform->name->origin), "the uniform");
        if (property->uniform->type.base == TYPE_OPAQUE)
            diagnostic_help(finding, "pass a texture");
        else if (property->components == 1)
            diagnostic_help(finding, "pass a number");
        else if (property->components <= 4 && property->uniform->type.columns == 1)
            diagnostic_help(finding, "pass a `Vec%zu`", property->components);
    } else if (value->kind == GIVEN_VECTOR || value->kind == GIVEN_COLOUR) {
        const char *given = value->kind == GIVEN_COLOUR
                                ? "a `Color`"
                                : arena_printf(work->arena, "a `Vec%zu`", value->components);
        check_native_value(property, value->components, given, surroundings_release(work->surroundings),
                           value->origin, diagnostics);
        if (value->kind == GIVEN_VECTOR)
            check_colour_numbers(property, value->numbers, value->count, value->origin, diagnostics);
    }
}

// ---- Names

// Returns whether any of the effects has the property. The value is checked when they agree on its type.
static bool check_property(const Checking *work, const ScriptName *name, const Effects *effects) {
    Property first = {0};
    bool agree = true;
    VEC_EACH (const Effect *const, effect, effects) {
        VEC_EACH (const Pass, pass, &(*effect)->passes) {
            Property property = settable_property(work->arena, *effect, pass, name->text);
            if (!property.uniform)
                continue;
            first = first.uniform ? first : property;
            agree &= property.components == first.components &&
                     property.uniform->type.base == first.uniform->type.base;
        }
    }
    if (first.uniform && agree && first.uniform->type.base != TYPE_UNKNOWN)
        check_value(work, name, &first);
    return first.uniform != NULL;
}

static bool has_macro(const Effects *effects, const char *name) {
    VEC_EACH (const Effect *const, effect, effects)
        VEC_EACH (const Pass, pass, &(*effect)->passes)
            if (pass->program && pass_heeds_macro(pass, name))
                return true;
    return false;
}

static Strings names_in(const Checking *work, const Effects *effects, bool wants_macros) {
    Strings names = {0};
    VEC_EACH (const Effect *const, effect, effects) {
        VEC_EACH (const Pass, pass, &(*effect)->passes) {
            Properties properties = wants_macros ? (Properties){0} : pass_properties(work->arena, pass);
            VEC_EACH (const Property, property, &properties)
                VEC_PUSH(work->arena, &names, property->name);
            if (wants_macros && pass->program)
                add_macro_names(work->arena, &names, pass->program);
        }
    }
    return names;
}

// `owner` ends in "has" or "have".
static void report_unknown(const Checking *work, const ScriptName *name, const char *owner,
                           const Strings *known) {
    bool is_macro = name->kind == NAME_MACRO;
    Diagnostic *finding = diagnose(
        work->lint->diagnostics, is_macro ? &rule_unknown_script_macro : &rule_unknown_script_property,
        name->origin, "%s %s `%s`, so this %s", owner, is_macro ? "macro" : "property", name->text,
        name->kind == NAME_GET_PROPERTY ? "gives null" : "changes nothing");
    if (!suggest_name(finding, name->text, known))
        diagnostic_help(finding, "use a name that the effect has, or add this one to the effect");
}

static void check_against(const Checking *work, const ScriptName *name, const Effects *effects) {
    if (name->kind == NAME_MACRO ? has_macro(effects, name->text) : check_property(work, name, effects))
        return;
    Strings known = names_in(work, effects, name->kind == NAME_MACRO);
    const char *first = path_name(effects->items[0]->source->path);
    report_unknown(work, name,
                   effects->count == 1
                       ? arena_printf(work->arena, "`%s` has no", first)
                       : arena_printf(work->arena, "`%s` and the other effects here have no", first),
                   &known);
}

// A word that only the project's effects have can mean only those.
static void check_against_all(const Checking *work, const ScriptName *name) {
    enum { MOST_EFFECTS = 20 };
    const Project *project = work->surroundings->project;
    const AssetIndex *engine = work->surroundings->engine_assets;
    const Vocabulary *own = project_vocabulary(project, NULL);
    const Strings *files = table_get(&own->files, text_key(name->text));
    if (!engine || !engine->effects.count || (files && !name->value.kind) ||
        table_get(&project_vocabulary(project, work->surroundings->search.engine->root)->files,
                  text_key(name->text)))
        return;
    if (!files) {
        report_unknown(work, name, "the effects of the project and the engine have no", &own->words);
    } else if (files->count <= MOST_EFFECTS && input_kind(VEC_LAST(files)) == INPUT_EFFECT) {
        Effects effects = load_effects(work, files);
        check_property(work, name, &effects);
    }
}

static void check_name(Checking *work, const ScriptName *name) {
    const ScriptLint *lint = work->lint;
    // The engine sets macros of its own, whether or not an effect has them.
    if (name->kind == NAME_MACRO &&
        (text_starts_with(name->text, "CC_") || text_equal(name->text, "USE_INSTANCING")))
        return;
    // Such a material has no effect at all, and its name is the one fault.
    VEC_EACH (const MaterialSource, source, &name->sources)
        if (source->kind == FROM_EFFECT_NAME && !effect_named(work, source->name))
            return;
    Strings paths = reached_paths(work, name);
    if (lint->is_wanted && !(paths.count && lint->is_wanted(lint->context, &paths)))
        return;
    Effects effects = load_effects(work, &paths);
    if (name->value.kind == GIVEN_COLOUR)
        check_colour_bytes(name->text, name->value.numbers, name->value.count, name->value.origin,
                           lint->diagnostics);
    if (name->kind == NAME_EFFECT)
        check_effect_name(work, name);
    else if (effects.count)
        check_against(work, name, &effects);
    else
        check_against_all(work, name);
}

void lint_script(const ScriptLint *lint, const Script *script) {
    Arena scratch = {0};
    Checking work = {.lint = lint,
                     .arena = &scratch,
                     .surroundings = lint->loader->surroundings,
                     .path = path_absolute(&scratch, script->source->path)};
    VEC_EACH (const ScriptName, name, &script->names)
        check_name(&work, name);
    arena_release(&scratch);
}
