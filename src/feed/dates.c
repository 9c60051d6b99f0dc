#include "feed/dates.h"

#include <stdlib.h>
#include <time.h>

#define DIGITS "0123456789"

// Returns what follows the date, or NULL.
static const char *parse_day(const char *text, const char *layout, struct tm *time) {
    *time = (struct tm){0};
    const char *rest = strptime(text, layout, time);
    bool is_plausible = time->tm_year >= 70 && time->tm_year < 300;
    return rest && is_plausible && strchr("T ,", *rest) ? rest : NULL;
}

static int64_t add_clock(const char *text, struct tm *time) {
    static const char *const layouts[] = {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"};
    text += strspn(text, "T ,");
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct tm clock = *time;
        const char *rest = strptime(text, layouts[i], &clock);
        if (rest) {
            struct tm zone = {0};
            bool has_zone = strptime(rest + strspn(rest, "." DIGITS), " %z", &zone) != NULL;
            return timegm(&clock) - (has_zone ? zone.tm_gmtoff : 0);
        }
    }
    return timegm(time);
}

bool date_parse(struct span text, int64_t *seconds) {
    static const char *const layouts[] = {
        "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d",  "%d.%m.%Y", "%d.%m.%y",     "%d-%m-%Y",
        "%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y", "%d-%b-%y",
    };
    static const char *const two_ways[][2] = {{"%d/%m/%Y", "%m/%d/%Y"}, {"%d/%m/%y", "%m/%d/%y"}};
    char date[48] = "";
    *seconds = 0;
    if (text.length < strlen("1/2/34") || text.length >= sizeof date) {
        return false;
    }
    memcpy(date, text.data, text.length);
    if (strspn(date, DIGITS) == text.length && date[0] == '1' &&
        (text.length == 10 || text.length == 13)) {
        *seconds = strtoll(date, NULL, 10) / (text.length == 13 ? 1000 : 1);
        return true;
    }
    struct tm time, other;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const char *rest = parse_day(date, layouts[i], &time);
        if (rest) {
            *seconds = add_clock(rest, &time);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(two_ways); i++) {
        const char *day_first = parse_day(date, two_ways[i][0], &time);
        const char *month_first = parse_day(date, two_ways[i][1], &other);
        if (day_first && (!month_first || time.tm_mon == other.tm_mon)) {
            *seconds = add_clock(day_first, &time);
        } else if (month_first && !day_first) {
            *seconds = add_clock(month_first, &other);
        }
        if (day_first || month_first) {
            return true;
        }
    }
    return false;
}
