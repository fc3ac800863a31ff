#include "base/system.h"

#include <signal.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void system_prepare_process(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each variant's memory is freed and then wanted again; giving it back to the system costs page faults.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}
