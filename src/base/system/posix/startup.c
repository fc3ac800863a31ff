// The process and its computer, on Linux and macOS.
#include "base/system.h"
#include "base/system/threads.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

SystemKind system_kind(void) {
#ifdef __APPLE__
    return SYSTEM_MACOS;
#else
    return SYSTEM_LINUX;
#endif
}

bool system_user_is_root(void) {
    return geteuid() == 0;
}

Strings system_prepare_process(Arena *arena, int count, char **arguments) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // Were it ignored, a child's status would be lost.
#ifdef __GLIBC__
    // Each variant's memory is freed and then wanted again; giving it back to the system costs page faults.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    // Past this much, a thread's heap grows a page at a time, with a system call for each.
    mallopt(M_TOP_PAD, 48 << 20);
#endif
    Strings list = {0};
    for (int i = 0; i < count; i++)
        VEC_PUSH(arena, &list, arguments[i]);
    return list;
}

size_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

double system_thread_start_seconds(void) {
    return 0;
}
