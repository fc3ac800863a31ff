// libFuzzer's entry. CCFX_FUZZ_TARGET names the target.
#include "base/text.h"
#include "targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("CCFX_FUZZ_TARGET");
    for (size_t i = 0; name && i < fuzz_target_count; i++) {
        if (!text_equal(name, fuzz_targets[i].name))
            continue;
        Arena arena = {0};
        fuzz_targets[i].run(&arena, (Bytes){arena_strndup(&arena, (const char *)data, size), size});
        arena_release(&arena);
        return 0;
    }
    abort();
}
