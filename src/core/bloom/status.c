#include "urlsieve.h"

const char *urlsieve_status_text(urlsieve_status status) {
    switch (status) {
    case URLSIEVE_OK:
        return "no error";
    case URLSIEVE_ABSENT:
        return "the key is not in the filter";
    case URLSIEVE_NO_MEMORY:
        return "out of memory";
    case URLSIEVE_SYSTEM_ERROR:
        return "a system call failed";
    case URLSIEVE_WRONG_FORMAT:
        return "the data is not a filter of this kind";
    case URLSIEVE_UNKNOWN_VERSION:
        return "the data is in a format version that this release cannot read";
    case URLSIEVE_DAMAGED:
        return "the data is damaged or cut short";
    case URLSIEVE_TORN:
        return "the file is torn and must be rebuilt";
    case URLSIEVE_BUSY:
        return "the file has another writer";
    case URLSIEVE_READ_ONLY:
        return "the filter is open for lookups only";
    case URLSIEVE_TOO_LARGE:
        return "the filter would be too large, or its error rate too low for its size";
    case URLSIEVE_BAD_CAPACITY:
        return "the capacity must be from 1 to 2^40";
    case URLSIEVE_BAD_ERROR_RATE:
        return "the error rate must be above 0 and below 1";
    case URLSIEVE_BAD_SHAPE:
        return "a filter must have 1 to 2^40 positions and 1 to 64 hashes";
    case URLSIEVE_BAD_GROWTH:
        return "growth must be from 1 to 16, and tightening and shares above 0 and below 1";
    case URLSIEVE_BAD_POSITION:
        return "a position is outside the filter";
    case URLSIEVE_SHAPES_DIFFER:
        return "the filters were made with different arguments";
    case URLSIEVE_ID_WENT_BACK:
        return "the id is less than that of an earlier add";
    }
    return "unknown status";
}
