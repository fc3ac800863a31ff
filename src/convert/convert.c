#include "convert/convert.h"

#include "convert/plain.h"
#include "convert/to_creator.h"
#include "diagnostics/damage.h"

const Source *read_convertible(Converted *file, const char *path) {
    const char **refusal = &file->findings.refusal;
    const Source *source = source_read(&file->arena, path, refusal);
    if (!source)
        return NULL;
    Damage damage = find_damage(source);
    if (damage.cause)
        *refusal = damage_message(&file->arena, damage);
    else if (memchr(source->text, '\0', source->length))
        *refusal = arena_printf(&file->arena, "%s is not a text file", path);
    return *refusal ? NULL : source;
}

void convert_file(const Converter *converter, Converted *file) {
    file->findings = (Diagnostics){.arena = &file->arena};
    const Source *source = read_convertible(file, file->path);
    if (!source)
        return;
    file->before = (Bytes){source->text, source->length};
    if (converter->to->is_creator)
        convert_to_creator(converter, source, file);
    else
        convert_plain(converter, source, file);
    diagnostics_sort(&file->findings);
}
