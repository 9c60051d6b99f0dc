// Grows a scalable filter a thousandfold at 1% error for each growth and tightening, and prints
// what it costs as the table in docs/filters.md.
#include "core/bloom/scalable.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CAPACITY = 1000,
    SAMPLES = 300,
};

// The mean is over sizes spread evenly on a log scale, as suits a size that nobody knew beforehand.
static double mean_bits_per_key(urlsieve_scalable *filter) {
    double total = 0;
    uint64_t count = 0;
    for (int sample = 1; sample <= SAMPLES; sample++) {
        for (double size = CAPACITY * pow(1000, (double)sample / SAMPLES); (double)count < size;
             count++) {
            if (urlsieve_scalable_add(filter, &count, sizeof count, count)) {
                abort();
            }
        }
        total += 8 * (double)scalable_offset(filter, filter->attached) / (double)count;
    }
    return total / SAMPLES;
}

// Prints the bits a key with the stage that takes the key at `size` just opened, and full.
static void print_extremes(const urlsieve_scalable *filter, uint64_t size) {
    uint64_t before = 0;
    uint32_t stage = 0;
    for (; before + filter->stages[stage]->capacity < size; stage++) {
        before += filter->stages[stage]->capacity;
    }
    double bits = 8 * (double)scalable_offset(filter, stage + 1);
    printf(" %u | %.0f | %.0f |", stage + 1,
           bits / (double)(before + filter->stages[stage]->capacity), bits / (double)before);
}

int main(void) {
    const double growths[] = {1.5, 2, 4};
    const double tightenings[] = {0.5, 0.7, 0.8, 0.85, 0.9, 0.95};
    puts("| growth | r | mean bits a key | 10x: stages | full | just grown | 1000x: stages | full "
         "| just grown |");
    puts("|---|---|---|---|---|---|---|---|---|");
    for (size_t g = 0; g < COUNT_OF(growths); g++) {
        for (size_t t = 0; t < COUNT_OF(tightenings); t++) {
            urlsieve_scalable_options options = {CAPACITY, 0.01, .growth = growths[g],
                                                 .tightening = tightenings[t]};
            urlsieve_scalable *filter;
            if (urlsieve_scalable_new(&options, &filter)) {
                abort();
            }
            printf("| %g | %g | %.1f |", growths[g], tightenings[t], mean_bits_per_key(filter));
            print_extremes(filter, 10 * CAPACITY);
            print_extremes(filter, 1000 * CAPACITY);
            puts("");
            urlsieve_scalable_free(filter);
        }
    }
}
