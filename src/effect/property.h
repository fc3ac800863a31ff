// The properties of a pass, each tied to the uniform that it sets.
#pragma once

#include "effect/effect.h"

typedef struct {
    const char *name;
    const YamlNode *key, *node;
    const YamlNode *value;  // its default; NULL when it has none
    const YamlNode *shared; // the pass's `__metadata__`, or NULL
    const YamlNode *target; // NULL when it sets the uniform of its own name
    const char *uniform_name;
    const char *swizzle;     // "" when it sets the whole uniform; NULL when `target` is malformed
    const Variable *uniform; // NULL when there is none
    size_t first_component, components;
} Property;

typedef VEC(Property) Properties;

// The properties that the pass itself lists, whether or not they are right.
Properties pass_properties(Arena *arena, const Pass *pass);
// The pass whose properties and macros this one takes: itself, unless it has a `propertyIndex`.
const Pass *pass_property_owner(const Effect *effect, const Pass *pass);
// One number of a default, which may be a list or a single number or boolean.
bool property_default_component(const Property *property, size_t index, double *number);

// What `editor` allows, from the property itself or from `__metadata__`. A missing end is infinite.
typedef struct {
    double low, high;
    Origin origin;
} PropertyRange;

PropertyRange property_range(const Property *property);
