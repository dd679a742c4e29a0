#include "normalizer/read/margin.h"

#include "normalizer/base/text.h"

// Each of these returns how many bytes at the start of the text are of its kind.

static size_t colour_length(const char *at) {
    if (!starts_with(at, "\033[")) return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;");
    return is_letter(at[length]) ? length + 1 : 0;
}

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
    return is_one_of(at, "[INFO]* [info]* [java]* [exec]* [QUIET]* [system.out]*")
               ? strcspn(at, "]") + 1
               : *at == '>';
}

// TeamCity's "[Step 1/2]" and "[2024-05-01 12:00:00 UTC]", Docker's "#12 3.456", Compose's "app-1
// |".
static size_t runner_length(const char *at) {
    size_t inside = strcspn(at, "]");
    if (*at == '[' && at[inside]) {
        bool is_time = is_digit(at[1]) && at[2] != 'x' && memchr(at, ':', inside);
        if (is_time || starts_with(at, "[Step ")) return inside + 1;
    }
    if (*at == '#' && is_digit(at[1])) {
        const char *time = skip_blanks(at + 1 + strspn(at + 1, "0123456789"));
        return (size_t)(time - at) + strspn(time, "0123456789.");
    }
    const char *bar = skip_blanks(at + strcspn(at, " "));
    bool is_service = is_letter(*at) && at + strcspn(at, "-_") < bar;
    return is_service && *bar == '|' ? (size_t)(bar + 1 - at) : 0;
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
    for (bool has_number = false;;) {
        char *at = (char *)skip_blanks(line);
        if (*at == ';' || *at == '<' || (at[0] == '0' && at[1] == 'x')) return at;
        size_t length = percentage_length(at);
        if (length && !has_number && at - line <= FIRST_COLUMN_INDENT) *heat = percentage_at(at);
        has_number |= length > 0;
        if (!length) length = arrow_length(at);
        if (!length) length = colour_length(at);
        if (!length) length = time_length(at);
        if (!length) length = logger_length(at);
        if (!length) length = runner_length(at);
        if (!length) length = job_length(at);
        if (!length) return at;
        line = at + length;
    }
}
