// Puts a loaded scalable filter to work.
#pragma once

#include "core/bloom/scalable.h"
#include "support.h"

static inline void use_scalable(urlsieve_scalable *filter) {
    for (uint64_t key = 0; key < 8; key++) {
        uint64_t id = urlsieve_scalable_last_id(filter);
        urlsieve_scalable_remove(filter, &key, sizeof key, filter->stages[0]->last_id);
        // Opening a stage of gigabytes is lawful, but says nothing new.
        bool grows_little = filter->stages[filter->attached - 1]->capacity < 1000 &&
                            filter->head->second_capacity < 1000;
        if (grows_little && !urlsieve_scalable_add(filter, &key, sizeof key, id + key % 2)) {
            require(urlsieve_scalable_has(filter, &key, sizeof key));
        }
        urlsieve_scalable_has(filter, &id, sizeof id);
    }
}
