#include "check/gmime.h"

#include <dlfcn.h>

struct gmime gmime;

#define FIND(function)                                                                             \
    gmime.function = is_whole ? dlsym(library, #function) : NULL;                                  \
    is_whole = gmime.function != NULL;

bool gmime_load(struct problem *problem) {
    static bool is_loaded;
    if (is_loaded) {
        return true;
    }
    void *library = dlopen("libgmime-3.0.so.0", RTLD_NOW);
    bool is_whole = library != NULL;
    EACH_GMIME_FUNCTION(FIND)
    if (!is_whole) {
        return fail(problem, "its mail was not decoded, which needs GMime 3: %s", dlerror());
    }
    gmime.g_mime_init();
    is_loaded = true;
    return true;
}
