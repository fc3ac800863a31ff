// Libraries that are loaded only when they are needed.
#pragma once

typedef void (*AnyFunction)(void);

// A function of the library, which stays loaded. NULL when either is missing.
AnyFunction shared_library_function(const char *library, const char *name);
