#include "difftool/config/yaml.h"

#include "difftool/config/yaml_limits.h"
#include "difftool/text/suggest.h"
#include "normalizer/base/map.h"

static int line_of(const yaml_node_t *node) { return (int)node->start_mark.line + 1; }

// The parser's own words do not name the characters that cannot be seen.
static const char *fix_for_line(Arena *arena, const char *text, size_t index) {
    for (; index && strchr(text, '\n'); index--) text = strchr(text, '\n') + 1;
    const char *line = arena_slice(arena, text, text + strcspn(text, "\n"));
    if (starts_with(line, "```")) return "Remove the Markdown fence";
    if (strchr(line, '\t')) return "Replace the tab with spaces";
    return NULL;
}

static const char *fix_for(Arena *arena, const yaml_parser_t *parser, const Text *contents) {
    if (parser->error == YAML_READER_ERROR) return "Save the file as UTF-8";
    const char *fix = fix_for_line(arena, contents->data, parser->problem_mark.line);
    if (fix) return fix;
    if (strstr(contents->data, "\xc2\xa0"))
        return "The file has no-break spaces, as text from a web page does; replace them with "
               "spaces";
    return "Indent with spaces, and quote text that starts with '*' or holds ': '";
}

static bool report_syntax(Yaml *yaml, const yaml_parser_t *parser, const Text *contents) {
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) { // it comes with an offset, and no line
        size_t end = MIN_OF(parser->problem_offset, (size_t)contents->length);
        for (size_t i = 0; i < end; i++) line += contents->data[i] == '\n';
    }
    const char *fix = fix_for(yaml->arena, parser, contents);
    return fail(yaml->error, "%s:%zu: this is not valid YAML: %s. %s.", yaml->path, line + 1,
                parser->problem ? parser->problem : "unknown problem", fix);
}

// Cases in a second document would silently go unchecked.
static bool is_only_document(Yaml *yaml, yaml_parser_t *parser, const Text *contents) {
    yaml_document_t next;
    if (!yaml_parser_load(parser, &next)) return report_syntax(yaml, parser, contents);
    const yaml_node_t *root = yaml_document_get_root_node(&next);
    bool is_empty = !root || (root->type == YAML_SCALAR_NODE && !root->data.scalar.length);
    int line = is_empty ? 0 : line_of(root);
    yaml_document_delete(&next);
    if (is_empty) return true;
    return fail(yaml->error,
                "%s:%d: a second YAML document starts here. Remove the '---' above it.", yaml->path,
                line);
}

// On success, end with yaml_parser_delete().
static bool start_parser(Yaml *yaml, yaml_parser_t *parser, const Text *contents) {
    if (!yaml_parser_initialize(parser)) return fail(yaml->error, "%s: out of memory.", yaml->path);
    yaml_parser_set_input_string(parser, (const unsigned char *)contents->data,
                                 (size_t)contents->length);
    return true;
}

static bool load(Yaml *yaml, yaml_parser_t *parser, const Text *contents, YamlEntry *root) {
    if (!yaml_parser_load(parser, &yaml->document)) return report_syntax(yaml, parser, contents);
    *root = (YamlEntry){"the file", 1, yaml_document_get_root_node(&yaml->document)};
    if (!is_only_document(yaml, parser, contents)) return false;
    if (root->node) return yaml_document_is_within_limits(yaml);
    return yaml_fail(yaml, root,
                     "the file is empty. List some `cases:`, or remove it and run `jitgate init`.");
}

// The text is read twice: as tokens, which is cheap whatever they are, and only then as a document.
bool yaml_open(Yaml *yaml, const Text *contents, YamlEntry *root) {
    yaml_parser_t parser;
    if (!start_parser(yaml, &parser, contents)) return false;
    bool fits = yaml_tokens_are_within_limits(yaml, &parser);
    yaml_parser_delete(&parser);
    if (!fits || !start_parser(yaml, &parser, contents)) return false;
    bool loaded = load(yaml, &parser, contents, root);
    yaml_parser_delete(&parser);
    if (!loaded) yaml_release(yaml); // libyaml leaves an empty document when it fails
    return loaded;
}

void yaml_release(Yaml *yaml) { yaml_document_delete(&yaml->document); }

void yaml_complain(Yaml *yaml, const YamlEntry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(yaml->arena, format, arguments);
    va_end(arguments);
    error_set(yaml->error, "%s:%d: %s", yaml->path, entry->line, message);
}

static const char *scalar(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static bool is_null(const yaml_node_t *node) {
    return scalar(node) && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*scalar(node) || same(scalar(node), "~"));
}

static bool wrong_type(Yaml *yaml, const YamlEntry *entry, const char *wanted) {
    const char *found = entry->node->type == YAML_MAPPING_NODE ? "a mapping" : "a list";
    if (scalar(entry->node))
        found =
            is_null(entry->node) ? "empty" : arena_format(yaml->arena, "'%s'", scalar(entry->node));
    return yaml_fail(yaml, entry, "%s must be %s, but it is %s.", entry->key, wanted, found);
}

static bool check_key(Yaml *yaml, const YamlEntry *entry, const char *keys, Map *lines) {
    const int *earlier = map_get(lines, entry->key);
    if (earlier)
        return yaml_fail(yaml, entry, "the key '%s' is already on line %d. Remove one.", entry->key,
                         *earlier);
    map_put(yaml->arena, lines, entry->key, arena_copy(yaml->arena, &entry->line, sizeof(int)));
    if (!keys || is_one_of(entry->key, keys)) return true;
    Strings known = strings_split(yaml->arena, keys, " ");
    return yaml_fail(yaml, entry, "unknown key '%s'. %s", entry->key,
                     suggest(yaml->arena, entry->key, &known));
}

bool yaml_mapping(Yaml *yaml, const YamlEntry *entry, const char *keys, YamlEntries *entries) {
    *entries = (YamlEntries){0};
    if (entry->node->type != YAML_MAPPING_NODE)
        return wrong_type(yaml, entry, "a mapping of `key: value` lines");
    Map lines = {0};
    for (const yaml_node_pair_t *pair = entry->node->data.mapping.pairs.start;
         pair < entry->node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&yaml->document, pair->key);
        YamlEntry child = {"a key", line_of(key), key};
        if (!yaml_string(yaml, &child, &child.key) || !check_key(yaml, &child, keys, &lines))
            return false;
        child.node = yaml_document_get_node(&yaml->document, pair->value);
        vec_push(yaml->arena, *entries, child);
    }
    return true;
}

bool yaml_is_list(const YamlEntry *entry) { return entry->node->type == YAML_SEQUENCE_NODE; }

bool yaml_is_true(const YamlEntry *entry) {
    return is_one_of(scalar(entry->node), "true True TRUE");
}

bool yaml_boolean(Yaml *yaml, const YamlEntry *entry, bool *value) {
    *value = yaml_is_true(entry);
    return *value || is_one_of(scalar(entry->node), "false False FALSE") ||
           wrong_type(yaml, entry, "true or false");
}

bool yaml_list(Yaml *yaml, const YamlEntry *entry, YamlEntries *items) {
    *items = (YamlEntries){0};
    if (!yaml_is_list(entry)) return wrong_type(yaml, entry, "a list, such as [a, b]");
    const char *key = arena_format(yaml->arena, "an item of %s", entry->key);
    for (const yaml_node_item_t *item = entry->node->data.sequence.items.start;
         item < entry->node->data.sequence.items.top; item++) {
        const yaml_node_t *node = yaml_document_get_node(&yaml->document, *item);
        vec_push(yaml->arena, *items, (YamlEntry){key, line_of(node), node});
    }
    return true;
}

bool yaml_string(Yaml *yaml, const YamlEntry *entry, const char **value) {
    const char *text = scalar(entry->node);
    if (!text || is_null(entry->node) || strlen(text) != entry->node->data.scalar.length)
        return wrong_type(yaml, entry, "text");
    *value = arena_string(yaml->arena, text);
    return true;
}

bool yaml_strings(Yaml *yaml, const YamlEntry *entry, Strings *values) {
    YamlEntries items;
    if (!yaml_list(yaml, entry, &items)) return false;
    vec_each (item, items) {
        const char *value = NULL;
        if (!yaml_string(yaml, item, &value)) return false;
        vec_push(yaml->arena, *values, value);
    }
    return true;
}

bool yaml_number(Yaml *yaml, const YamlEntry *entry, int least, int *value) {
    if (parse_int(scalar(entry->node), value) && *value >= least) return true;
    return wrong_type(yaml, entry,
                      arena_format(yaml->arena, "a whole number of %d or more", least));
}
