/* C does not say when its stack overflows. With -finstrument-functions, each call is counted here. */
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#define HOOK extern "C" __attribute__((no_instrument_function))
#else
#define HOOK __attribute__((no_instrument_function))
#endif

static __thread int depth;
HOOK void __cyg_profile_func_exit(void *function, void *caller) { depth--; }
HOOK void __cyg_profile_func_enter(void *function, void *caller) {
    if (++depth == 2000) fputs("StackOverflow\n", stderr), exit(1);
}
