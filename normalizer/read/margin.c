#include "normalizer/read/margin.h"

#include "normalizer/base/text.h"

// Each of these returns how many bytes at the start of the text are of its kind.

// "2024-05-01T12:00:00.123Z", "[12:00:00]" or "2024-05-01 12:00:00,123". GitLab adds " 01O".
static size_t time_length(const char *at) {
    size_t open = *at == '[', length = open;
    if (!is_digit(at[open])) return 0;
    if (strspn(at + open, "0123456789-/") == strlen("2024-05-01") && at[open + 10] == ' ')
        length += strlen("2024-05-01 ");
    const char *colon = at + length + strspn(at + length, "0123456789-/T");
    if (*colon != ':' || !is_digit(colon[1]) || !is_digit(colon[2]) || colon[3] != ':') return 0;
    length += strspn(at + length, "0123456789-/T:.,Z+");
    if (open && at[length++] != ']') return 0;
    const char *rest = at + length;
    bool has_stream = *rest == ' ' && is_digit(rest[1]) && is_digit(rest[2]) &&
                      (rest[3] == 'O' || rest[3] == 'E');
    return length + (has_stream ? strlen(" 01O") + (rest[4] == '+') : 0);
}

// `gh run view --log` puts the job and the step before the time.
static size_t job_length(const char *at) {
    const char *job_end = strchr(at, '\t'), *step_end = job_end ? strchr(job_end + 1, '\t') : NULL;
    return step_end && time_length(step_end + 1) ? (size_t)(step_end + 1 - at) : 0;
}

static size_t logger_length(const char *at) {
    if (*at != '[') return *at == '>';
    bool is_logger = is_one_of(at, "[INFO]* [info]* [java]* [exec]* [QUIET]* [system.out]*");
    return is_logger ? strcspn(at, "]") + 1 : 0;
}

// TeamCity's "[Step 1/2]" and "[2024-05-01 12:00:00 UTC]", kubectl's "[pod/app/java]", Docker's
// "#12 3.456", Compose's "app-1 |".
static size_t runner_length(const char *at) {
    size_t inside = *at == '[' ? strcspn(at, "]") : 0;
    if (inside && at[inside]) {
        bool is_time = is_digit(at[1]) && at[2] != 'x' && memchr(at, ':', inside);
        if (is_time || starts_with(at, "[Step ") || starts_with(at, "[pod/")) return inside + 1;
    }
    if (*at == '#' && is_digit(at[1])) {
        const char *time = skip_blanks(at + 1 + strspn(at + 1, "0123456789"));
        return (size_t)(time - at) + strspn(time, "0123456789.");
    }
    if (!is_letter(*at)) return 0;
    const char *bar = skip_blanks(at + strcspn(at, " "));
    bool is_service = at + strcspn(at, "-_") < bar;
    return is_service && *bar == '|' ? (size_t)(bar + 1 - at) : 0;
}

// "Dec 29 " or "Jan  2 ", before a time.
static size_t day_length(const char *at) {
    if (*at < 'A' || *at > 'S') return 0; // as for nearly every line
    if (!is_one_of(at, "Jan* Feb* Mar* Apr* May* Jun* Jul* Aug* Sep* Oct* Nov* Dec*")) return 0;
    const char *day = skip_blanks(at + strlen("Jan"));
    const char *time = skip_blanks(day + strspn(day, "0123456789"));
    return time > day && time_length(time) ? (size_t)(time - at) : 0;
}

static const char *next_word(const char *at) { return skip_blanks(at + strcspn(at, " ")); }

// What a system log puts after the time: "host java[42]:", "host java:" or "app[web.1]:". A
// container runtime puts "stdout F". HotSpot's own "Fatal error:" has the same form.
static size_t sender_length(const char *at) {
    if (starts_with(at, "stdout F") || starts_with(at, "stderr F")) return strlen("stdout F");
    if (!(is_letter(*at) || is_digit(*at)) || starts_with(at, "Fatal error:")) return 0;
    const char *end = at + strcspn(at, " ");
    if (end - at > 2 && starts_with(end - 2, "]:")) return (size_t)(end - at);
    if (end[-1] == ':' || *end != ' ' || !(is_letter(end[1]) || end[1] == '/')) return 0;
    end += 1 + strcspn(end + 1, " ");
    return end[-1] == ':' ? (size_t)(end - at) : 0;
}

// Syslog on the wire: "<14>", and in RFC 5424 also "1 TIME host app pid id -".
static size_t priority_length(const char *at) {
    enum { FIELDS = 7 };
    size_t digits = strspn(at + 1, "0123456789");
    if (!digits || at[1 + digits] != '>') return 0;
    const char *end = at + digits + strlen("<>");
    bool has_fields = starts_with(end, "1 ");
    for (int field = 1; has_fields && field < FIELDS; field++) end = next_word(end);
    if (has_fields) end += strcspn(end, *end == '[' ? "]" : " ");
    return (size_t)(end - at) + (has_fields && *end == ']');
}

// The journal's "[  123.456789]", which is the time since the machine started.
static size_t uptime_length(const char *at) {
    size_t inside = *at == '[' ? strspn(at + 1, " 0123456789.") : 0;
    return inside && at[1 + inside] == ']' && memchr(at + 1, '.', inside) ? inside + 2 : 0;
}

static size_t percentage_length(const char *at) {
    size_t whole = strspn(at, "0123456789");
    if (!whole || whole > 3 || (at[whole] != '.' && at[whole] != ',')) return 0;
    return is_digit(at[whole + 1]) && is_digit(at[whole + 2]) && at[whole + 3] == '%' ? whole + 4
                                                                                      : 0;
}

// The arrows are outside ASCII, and become question marks in a console that lacks them.
static size_t arrow_length(const char *at) { return (uint8_t)*at >= 0x80 || *at == '?'; }

static float percentage_at(const char *at) {
    int whole = 0;
    const char *point = scan_int(at, &whole);
    return (float)(whole * 100 + (point[1] - '0') * 10 + (point[2] - '0')) / 100;
}

char *margin_skip(char *line, float *heat) {
    enum { FIRST_COLUMN_INDENT = 6 }; // a number that starts further right is in the second column
    *heat = 0;
    for (bool has_number = false, follows_time = false;;) {
        char *at = (char *)skip_blanks(line);
        if (*at == ';' || (at[0] == '0' && at[1] == 'x')) return at;
        if (*at == '<' && !is_digit(at[1])) return at;
        size_t length = percentage_length(at);
        if (length && !has_number && at - line <= FIRST_COLUMN_INDENT) *heat = percentage_at(at);
        has_number |= length > 0;
        if (!length) length = arrow_length(at);
        if (!length) length = colour_length(at);
        if (!length && follows_time) length = sender_length(at);
        follows_time = !length && (time_length(at) || uptime_length(at));
        if (follows_time) length = time_length(at) + uptime_length(at);
        if (!length) length = day_length(at);
        if (!length && *at == '<') length = priority_length(at);
        if (!length) length = logger_length(at);
        if (!length) length = runner_length(at);
        if (!length) length = job_length(at);
        if (!length) return at;
        line = at + length;
    }
}
