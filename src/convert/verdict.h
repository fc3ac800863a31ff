// Checks a conversion's text as `ccfx check` would, on every target. Private to this folder.
#pragma once

#include "convert/conversion.h"

// The import and compile errors. Those of Vulkan and Metal alone come as warnings, since a plain check
// passes them.
Diagnostics conversion_check(const Conversion *work);
// First applies every fix that such a fault has, to the text and to any chunks that are open to repairs.
Diagnostics conversion_repair(Conversion *work);
// Makes the session read a copy of the text in place of the file.
void publish_text(const Converter *converter, const char *path, Bytes text);
