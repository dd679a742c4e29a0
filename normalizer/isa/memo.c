#include "normalizer/isa/memo.h"

#include <pthread.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SETS = 4096, WAYS = 2 };

// The hashes lie apart, so that a search touches little memory. Unused pages cost nothing.
typedef struct {
    XXH128_hash_t hashes[SETS][WAYS];
    uint8_t last_used[SETS];
    Insn insns[SETS][WAYS];
} Table;

static pthread_key_t owner;

static void create_owner(void) { pthread_key_create(&owner, free); }

static Table *this_threads_table(void) {
    static _Thread_local Table *table;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (table) return table;
    pthread_once(&once, create_owner);
    table = calloc(1, sizeof *table);
    pthread_setspecific(owner, table);
    return table;
}

Insn *memo_place(const void *key, size_t size, bool *is_known) {
    Table *table = this_threads_table();
    *is_known = false;
    if (!table) return NULL;
    XXH128_hash_t hash = XXH3_128bits(key, size);
    size_t set = hash.low64 % SETS;
    int way = table->last_used[set];
    if (!XXH128_isEqual(table->hashes[set][way], hash)) way = !way;
    *is_known = XXH128_isEqual(table->hashes[set][way], hash);
    table->hashes[set][way] = hash;
    table->last_used[set] = (uint8_t)way;
    return &table->insns[set][way];
}
