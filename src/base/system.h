// Settings of the whole process, which only a program, and not a library, should change.
#pragma once

// Makes a closed pipe or a full quota a failed write instead of a signal, and tunes the allocator for
// many short-lived arenas.
void system_prepare_process(void);
