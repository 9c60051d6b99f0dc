// Analysts' reports. What they defang is a threat, wherever it stands, and nothing else is.
#include "feed/formats/formats.h"
#include "feed/values/indicators.h"

bool report_read(struct input *input) {
    struct reading *reading = input->reading;
    for (struct span line; input_next_filled_line(input, &line);) {
        uint64_t count = reading_count(reading);
        if (!indicators_add_defanged(reading, reading_item(reading, input->line, line))) {
            return false;
        }
        if (reading_count(reading) == count) {
            reading_skip(reading, input->line, line, "text without a link");
        }
    }
    return reading->status == FEED_OK;
}
