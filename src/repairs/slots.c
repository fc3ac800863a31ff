#include "repairs/repairs.h"

void drop_written_slot(Rewrite *rewrite, const Word *number) {
    const Word *open = number->enclosing;
    if (!open || !open->closer || open[-1].atom != A_LAYOUT)
        return;
    Phrases items = bracketed_items(rewrite->arena, open);
    Strings kept = {0};
    // The importer writes a `set` along with each binding.
    VEC_EACH (const Phrase, item, &items)
        if (item->last != number && item->first->atom != A_SET)
            VEC_PUSH(rewrite->arena, &kept, words_code(rewrite, item->first, item->last));
    rewrite_layout(rewrite, open - 1, &kept);
}
