/* Has the address sanitizer describe the blocks that were taken after `main` began and never freed.
   Its own leak checker needs ptrace, which the sandbox forbids. */
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int, char **, char **);
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
void __asan_describe_address(void *);

/* Each slot holds one block. A block whose slot is taken goes unseen, which cannot blame a right program. */
enum { DAUBER_SLOTS = 1048573, DAUBER_MOST_DESCRIBED = 16 };
static const volatile void *dauber_blocks[DAUBER_SLOTS];

static const volatile void **dauber_slot(const volatile void *block) {
    return &dauber_blocks[(size_t)block / 16 % DAUBER_SLOTS];
}

static void dauber_taken(const volatile void *block, size_t size) {
    if (size && !*dauber_slot(block)) *dauber_slot(block) = block;
}

static void dauber_freed(const volatile void *block) {
    if (*dauber_slot(block) == block) *dauber_slot(block) = 0;
}

/* It runs after the destructors of global objects. */
__attribute__((destructor(101))) static void dauber_describe(void) {
    size_t at, described = 0;
    for (at = 0; at < DAUBER_SLOTS && described < DAUBER_MOST_DESCRIBED; at++) {
        if (dauber_blocks[at]) {
            described++;
            __asan_describe_address((void *)(size_t)dauber_blocks[at]);
        }
    }
}

int __wrap_main(int count, char **words, char **environment) {
    __sanitizer_install_malloc_and_free_hooks(dauber_taken, dauber_freed);
    return __real_main(count, words, environment);
}
#ifdef __cplusplus
}
#endif
