// Prints 100,000 hosts whose keys all fall into the first twelfth of any blocked filter.
#include "core/base/hash.h"

#include <stdio.h>

int main(void) {
    char host[64];
    for (unsigned number = 0, found = 0; found < 100000; number++) {
        int length = snprintf(host, sizeof host, "chosen-%u.example", number);
        if (hash_bytes(host, (size_t)length, 0) < UINT64_MAX / 12) {
            puts(host);
            found++;
        }
    }
    return 0;
}
