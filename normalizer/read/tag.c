#include "normalizer/read/tag.h"

#include "normalizer/base/text.h"

void tag_unescape(char *text) {
    static const struct {
        const char *entity;
        char c;
    } entities[] = {{"&apos;", '\''}, {"&lt;", '<'},  {"&gt;", '>'},
                    {"&quot;", '"'},  {"&amp;", '&'}, {"&#39;", '\''},
                    {"&#x27;", '\''}, {"&#34;", '"'}, {"&nbsp;", ' '}};
    char *out = strchr(text, '&');
    if (!out) return;
    for (const char *at = out; *at;) {
        int i = *at == '&' ? 0 : COUNT_OF(entities);
        while (i < COUNT_OF(entities) && !starts_with(at, entities[i].entity)) i++;
        if (i == COUNT_OF(entities)) {
            *out++ = *at++;
        } else {
            *out++ = entities[i].c;
            at += strlen(entities[i].entity);
        }
    }
    *out = '\0';
}

static char *parse_attribute(char *at, Tag *tag) {
    char *equals = strchr(at, '=');
    char *close = equals && equals[1] == '\'' ? strchr(equals + 2, '\'') : NULL;
    if (!close) return NULL;
    *equals = *close = '\0';
    tag_unescape(equals + 2);
    if (tag->count < MAX_ATTRIBUTES) {
        tag->keys[tag->count] = at;
        tag->values[tag->count++] = equals + 2;
    }
    return close + 1;
}

char *tag_parse(char *at, Tag *tag) {
    if (at[0] != '<' || !at[1]) return NULL;
    tag->name = at + 1;
    tag->count = 0;
    char *name_end = at + 2 + strcspn(at + 2, " />");
    for (at = name_end; at && *(at += strspn(at, " /")); at = parse_attribute(at, tag)) {
        if (*at == '>') {
            *name_end = '\0';
            return at + 1;
        }
    }
    return NULL;
}

const char *tag_value(const Tag *tag, const char *key) {
    for (int i = 0; i < tag->count; i++) {
        if (same(tag->keys[i], key)) return tag->values[i];
    }
    return NULL;
}

int tag_number(const Tag *tag, const char *key, int fallback) {
    const char *value = tag_value(tag, key);
    if (value) scan_int(value, &fallback);
    return fallback;
}
