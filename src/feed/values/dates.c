#include "feed/values/dates.h"

#include <stdlib.h>
#include <time.h>

#define DIGITS "0123456789"

// Spreadsheets count days from the end of 1899.
enum {
    SHEET_DAY_OF_1970 = 25569,
    SHEET_DAY_OF_2000 = 36526,
    SHEET_DAY_OF_2100 = 73051,
};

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

// Most text is no date, and is spared all the layouts.
static bool has_digits_of_date(struct span text) {
    size_t digits = 0;
    for (size_t i = 0; i < text.length; i++) {
        digits += ascii_is_digit(text.data[i]);
    }
    return digits >= 3 && (ascii_is_digit(text.data[0]) || span_find(text, ' ') < text.length);
}

// `usual` settles a date that fits both orders. `orders` receives those that fit.
static bool parse(struct span text, unsigned usual, unsigned *orders, int64_t *seconds) {
    static const char *const layouts[] = {
        "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d",  "%d.%m.%Y", "%d.%m.%y",     "%d-%m-%Y",
        "%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y", "%d-%b-%y",
    };
    static const char *const two_ways[][2] = {{"%d/%m/%Y", "%m/%d/%Y"}, {"%d/%m/%y", "%m/%d/%y"}};
    char date[48] = "";
    *seconds = *orders = 0;
    if (text.length < strlen("1/2/34") || text.length >= sizeof date || !has_digits_of_date(text)) {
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
        *orders = (day_first ? DATE_DAY_FIRST : 0) | (month_first ? DATE_MONTH_FIRST : 0);
        if (day_first && (!month_first || time.tm_mon == other.tm_mon || usual == DATE_DAY_FIRST)) {
            *seconds = add_clock(day_first, &time);
        } else if (month_first && (!day_first || usual == DATE_MONTH_FIRST)) {
            *seconds = add_clock(month_first, &other);
        }
        if (day_first || month_first) {
            return true;
        }
    }
    return false;
}

bool date_parse(struct span text, int64_t *seconds) {
    unsigned orders;
    return parse(text, 0, &orders, seconds);
}

unsigned date_order_of(struct span text) {
    unsigned orders;
    int64_t seconds;
    parse(text, 0, &orders, &seconds);
    return orders == (DATE_DAY_FIRST | DATE_MONTH_FIRST) ? 0 : orders;
}

static bool parse_sheet_day(struct span text, int64_t *seconds) {
    char number[24] = "", *end = number;
    memcpy(number, text.data, text.length < sizeof number ? text.length : 0);
    long day = strtol(number, &end, 10);
    // A fraction is the time of day.
    if (day < SHEET_DAY_OF_2000 || day >= SHEET_DAY_OF_2100 || !strchr(".,", *end)) {
        return false;
    }
    *seconds = (int64_t)(day - SHEET_DAY_OF_1970) * DAY_SECONDS;
    return true;
}

bool date_parse_in_column(struct span text, unsigned orders, int64_t *seconds) {
    unsigned fitting;
    return parse(text, orders, &fitting, seconds) || parse_sheet_day(text, seconds);
}
