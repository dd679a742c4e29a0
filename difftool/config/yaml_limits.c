// libyaml takes quadratic time in the nesting, the anchors and the directives, and a few aliases of
// aliases can stand for more text than any memory holds.
#include "difftool/config/yaml_limits.h"

// A real config is five levels deep, and has an anchor or two with an alias in each case.
enum {
    MAX_DEPTH = 32,
    MAX_ANCHORS = 1000,
    MAX_ALIASES = 100000,
    MAX_EXPANDED_MIB = 32,
    NODE_BYTES = 32, // about what a value costs its reader, besides its text
};

static bool over_limit(Yaml *yaml, yaml_mark_t place, const char *what, int limit,
                       const char *unit) {
    return fail(yaml->error, "%s:%zu: %s than the limit of %d%s. Simplify the file.", yaml->path,
                place.line + 1, what, limit, unit);
}

typedef struct {
    int flow_depth, block_depth, anchors, aliases;
} Tally;

static bool count_token(Yaml *yaml, const yaml_token_t *token, Tally *tally) {
    switch (token->type) {
    case YAML_BLOCK_SEQUENCE_START_TOKEN:
    case YAML_BLOCK_MAPPING_START_TOKEN: tally->block_depth++; break;
    case YAML_BLOCK_END_TOKEN: tally->block_depth--; break;
    case YAML_FLOW_SEQUENCE_START_TOKEN:
    case YAML_FLOW_MAPPING_START_TOKEN: tally->flow_depth++; break;
    case YAML_FLOW_SEQUENCE_END_TOKEN:
    case YAML_FLOW_MAPPING_END_TOKEN: tally->flow_depth -= tally->flow_depth > 0; break;
    case YAML_ANCHOR_TOKEN:
    case YAML_TAG_DIRECTIVE_TOKEN: tally->anchors++; break;
    case YAML_ALIAS_TOKEN: tally->aliases++; break;
    default: break;
    }
    if (tally->flow_depth + tally->block_depth > MAX_DEPTH)
        return over_limit(yaml, token->start_mark, "this is nested deeper", MAX_DEPTH, " levels");
    if (tally->anchors > MAX_ANCHORS)
        return over_limit(yaml, token->start_mark, "there are more anchors and tag directives",
                          MAX_ANCHORS, "");
    if (tally->aliases <= MAX_ALIASES) return true;
    return over_limit(yaml, token->start_mark, "there are more aliases", MAX_ALIASES, "");
}

bool yaml_tokens_are_within_limits(Yaml *yaml, yaml_parser_t *scanner) {
    Tally tally = {0};
    yaml_token_t token;
    bool fits = true;
    while (fits && yaml_parser_scan(scanner, &token) && token.type != YAML_NO_TOKEN) {
        fits = count_token(yaml, &token, &tally);
        yaml_token_delete(&token);
    }
    return fits;
}

// Every visit spends some of the budget, so the walk ends soon whatever the aliases say.
static bool expand(Yaml *yaml, int index, int depth, long long *budget) {
    const yaml_node_t *node = yaml_document_get_node(&yaml->document, index);
    *budget -=
        NODE_BYTES + (node->type == YAML_SCALAR_NODE ? (long long)node->data.scalar.length : 0);
    if (depth > MAX_DEPTH)
        return over_limit(yaml, node->start_mark, "through aliases, this is nested deeper",
                          MAX_DEPTH, " levels");
    if (*budget < 0)
        return over_limit(yaml, node->start_mark,
                          "with its aliases written out, the file is larger", MAX_EXPANDED_MIB,
                          " MiB");
    bool fits = true;
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             fits && item < node->data.sequence.items.top; item++)
            fits = expand(yaml, *item, depth + 1, budget);
    } else if (node->type == YAML_MAPPING_NODE) {
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             fits && pair < node->data.mapping.pairs.top; pair++)
            fits = expand(yaml, pair->key, depth + 1, budget) &&
                   expand(yaml, pair->value, depth + 1, budget);
    }
    return fits;
}

bool yaml_document_is_within_limits(Yaml *yaml) {
    enum { ROOT = 1 };
    return expand(yaml, ROOT, 0, &(long long){(long long)MAX_EXPANDED_MIB << 20});
}
