/* Fills the stack with the byte in DAUBER_FILL just before `main`. Any earlier, and the C library's start-up code
   would overwrite a part whose size depends on the processor. */
#include <stdlib.h>
#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int, char **, char **);
static char dauber_byte;
static size_t dauber_at;
static void dauber_fill(void) {
    volatile char area[1 << 18];
    for (dauber_at = 0; dauber_at < sizeof area; dauber_at++) area[dauber_at] = dauber_byte;
}
int __wrap_main(int count, char **words, char **environment) {
    dauber_byte = getenv("DAUBER_FILL") ? (char)atoi(getenv("DAUBER_FILL")) : 0;
    dauber_fill();
    return __real_main(count, words, environment);
}
#ifdef __cplusplus
}
#endif
