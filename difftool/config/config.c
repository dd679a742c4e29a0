#include "difftool/config/config.h"

#include "difftool/config/config_policy.h"
#include "difftool/os/files.h"
#include "difftool/text/suggest.h"

#include <assert.h>
#include <jansson.h>

// At the top level these are defaults for every case.
#define SHARED_KEYS "jvm_args timeout env rules thresholds measure inputs reuse"

// The keys that any case may have, apart from those of its policy and its canary. Each kind of
// workload brings its own.
static const CaseKey common_keys[] = {
    {"name", KEY_TEXT, offsetof(Case, name)},
    {"min_jdk", KEY_NUMBER, offsetof(Case, min_jdk)},
    {"methods", KEY_LIST, offsetof(Case, workload.methods)},
    {"jvm_args", KEY_LIST, offsetof(Case, workload.jvm_args)},
    {"env", KEY_VARIABLES, offsetof(Case, workload.environment)},
    {"inputs", KEY_LIST, offsetof(Case, workload.inputs)},
    {"dir", KEY_TEXT, offsetof(Case, workload.folder)},
    {"timeout", KEY_NUMBER, offsetof(Case, workload.timeout_seconds)},
    {0},
};

// Each case gets a copy of the defaults.
enum { MAX_INHERITED_VALUES = 2000000 };

// A list is run as it is. Text is a line for the shell, which is what its author wrote it for.
static bool read_command(Yaml *yaml, const YamlEntry *entry, Strings *command) {
    if (yaml_is_list(entry)) {
        if (!yaml_strings(yaml, entry, command)) return false;
        if (command->count) return true;
        return yaml_fail(yaml, entry, "%s is an empty list. Name a program.", entry->key);
    }
    const char *line = NULL;
    if (!yaml_string(yaml, entry, &line)) return false;
    add_arguments(yaml->arena, command, "sh", "-c", line);
    return true;
}

// Joined with commas, or as a JSON list if that would lose where a value ends.
static const char *join_values(Arena *arena, const Strings *values) {
    bool is_plain = true;
    vec_each (value, *values) is_plain &= **value && **value != '[' && !strchr(*value, ',');
    if (is_plain) return strings_join(arena, values, ",");
    json_t *list = json_array();
    vec_each (value, *values) json_array_append_new(list, json_string(*value));
    size_t size = json_dumpb(list, NULL, 0, JSON_COMPACT);
    char *text = arena_alloc(arena, 1, size + 1);
    json_dumpb(list, text, size, JSON_COMPACT);
    json_decref(list);
    return text;
}

// Appends "name=value" for each key.
static bool read_assignments(Yaml *yaml, const YamlEntry *parent, bool allow_lists,
                             Strings *assignments) {
    YamlEntries entries;
    if (!yaml_mapping(yaml, parent, NULL, &entries)) return false;
    vec_each (entry, entries) {
        const char *value = NULL;
        if (allow_lists && yaml_is_list(entry)) {
            Strings values = {0};
            if (!yaml_strings(yaml, entry, &values)) return false;
            value = join_values(yaml->arena, &values);
        } else if (!yaml_string(yaml, entry, &value)) {
            return false;
        }
        vec_push(yaml->arena, *assignments, arena_format(yaml->arena, "%s=%s", entry->key, value));
    }
    return true;
}

static bool read_canary(Yaml *yaml, const YamlEntry *parent, Case *target) {
    YamlEntries entries;
    if (!yaml_mapping(yaml, parent, "rule jvm_args", &entries)) return false;
    target->is_canary = true;
    vec_each (entry, entries) {
        bool is_rule = same(entry->key, "rule");
        if (is_rule && !config_read_rule(yaml, entry, &target->canary_rule)) return false;
        if (!is_rule && !yaml_strings(yaml, entry, &target->canary_jvm_args)) return false;
    }
    if (entries.count == 2) return true;
    return yaml_fail(
        yaml, parent,
        "a canary needs a `rule` and the `jvm_args` that trigger it. Add what is missing.");
}

const CaseKey *config_key(const char *name) {
    const WorkloadKind *kind = workload_kind_of_key(name);
    return case_key_find(kind ? kind->keys : common_keys, name);
}

static bool read_case_key(Yaml *yaml, const YamlEntry *entry, Case *target) {
    if (same(entry->key, "canary")) return read_canary(yaml, entry, target);
    if (same(entry->key, "measure")) return yaml_boolean(yaml, entry, &target->measure);
    if (same(entry->key, "reuse")) {
        bool may_reuse = true;
        if (!yaml_boolean(yaml, entry, &may_reuse)) return false;
        target->workload.is_never_reused = !may_reuse;
        return true;
    }
    const CaseKey *key = config_key(entry->key);
    if (!key) return config_read_policy(yaml, entry, &target->policy);
    void *field = (char *)target + key->offset;
    switch (key->type) {
    case KEY_TEXT: return yaml_string(yaml, entry, field);
    case KEY_NUMBER: return yaml_number(yaml, entry, 1, field);
    case KEY_LIST: return yaml_strings(yaml, entry, field);
    case KEY_COMMAND: return read_command(yaml, entry, field);
    default: return read_assignments(yaml, entry, key->type == KEY_PARAMETERS, field);
    }
}

// "`source`, `jmh` or `command`"
static const char *list_kinds(Arena *arena, const char *conjunction) {
    Strings keys = {0};
    each_workload_kind (kind) vec_push(arena, keys, kind->keys[0].name);
    assert(keys.count > 1);
    const char *last = keys.items[--keys.count];
    return arena_format(arena, "`%s` %s `%s`", strings_join(arena, &keys, "`, `"), conjunction,
                        last);
}

// In the order in which a message about an unknown key offers them.
static const char *list_case_keys(Arena *arena) {
    Text first = text_new(arena), rest = text_new(arena);
    each_workload_kind (kind) {
        for (const CaseKey *key = kind->keys; key->name; key++)
            text_format(key == kind->keys ? &first : &rest, "%s ", key->name);
    }
    return arena_format(arena, "name %smethods dir min_jdk allow expect canary %s" SHARED_KEYS,
                        first.data, rest.data);
}

// A case is of the kind whose first key it has, and may have no key of another kind.
static bool choose_kind(Yaml *yaml, const YamlEntry *item, const YamlEntries *entries,
                        Case *target) {
    int kinds = 0;
    vec_each (entry, *entries) {
        const WorkloadKind *kind = workload_kind_of_key(entry->key);
        if (!kind || !same(kind->keys[0].name, entry->key)) continue;
        target->workload.kind = kind;
        kinds++;
    }
    if (kinds != 1)
        return yaml_fail(yaml, item, "case '%s' needs exactly one of %s.", target->name,
                         list_kinds(yaml->arena, "and"));
    vec_each (entry, *entries) {
        const WorkloadKind *kind = workload_kind_of_key(entry->key);
        if (kind && kind != target->workload.kind)
            return yaml_fail(yaml, entry, "%s goes only with `%s`. Remove it.", entry->key,
                             kind->keys[0].name);
    }
    return true;
}

// Names that differ only in case would share a file on macOS and Windows.
static bool check_name_is_new(Yaml *yaml, const YamlEntry *item, const char *name, Map *lines) {
    char *folded = arena_string(yaml->arena, name);
    for (char *at = folded; *at; at++) *at = (char)(is_letter(*at) ? *at | 0x20 : *at);
    const int *line = map_get(lines, folded);
    if (line)
        return yaml_fail(yaml, item, "the case on line %d is also called '%s'. Rename one.", *line,
                         name);
    map_put(yaml->arena, lines, folded, arena_copy(yaml->arena, &item->line, sizeof(int)));
    return true;
}

static bool read_cases(Yaml *yaml, const YamlEntry *list, const Case *defaults, Cases *cases) {
    YamlEntries items, entries;
    Map names = {0};
    if (!yaml_list(yaml, list, &items)) return false;
    long long shared = defaults->workload.jvm_args.count + defaults->workload.environment.count +
                       defaults->workload.inputs.count;
    if (shared * items.count > MAX_INHERITED_VALUES)
        return yaml_fail(yaml, list,
                         "these cases inherit more `jvm_args`, `env` and `inputs` values than the "
                         "limit of %d in all. "
                         "Move those into the cases that need them.",
                         MAX_INHERITED_VALUES);
    const char *keys = list_case_keys(yaml->arena);
    vec_each (item, items) {
        Case target = *defaults;
        target.line = item->line;
        // With no spare capacity, a case's additions go to a copy of the shared lists.
        target.workload.jvm_args.capacity = target.workload.environment.capacity = 0;
        target.workload.inputs.capacity = 0;
        if (!yaml_mapping(yaml, item, keys, &entries)) return false;
        vec_each (entry, entries) {
            if (!read_case_key(yaml, entry, &target)) return false;
        }
        if (!target.name || !*target.name)
            return yaml_fail(yaml, item, "this case has no name. Add `name:`.");
        if (!choose_kind(yaml, item, &entries, &target)) return false;
        if (!check_name_is_new(yaml, item, target.name, &names)) return false;
        vec_push(yaml->arena, *cases, target);
    }
    return true;
}

static bool read_top_level(Yaml *yaml, const YamlEntry *root, Config *config) {
    YamlEntries entries;
    const YamlEntry *cases = NULL;
    Case defaults = {.workload.root = config->root, .policy = policy_default()};
    if (!yaml_mapping(yaml, root, "cases build baseline_header " SHARED_KEYS, &entries))
        return false;
    vec_each (entry, entries) {
        if (same(entry->key, "cases")) {
            cases = entry; // read last, so that the defaults may come after it
        } else if (same(entry->key, "build")) {
            if (!read_command(yaml, entry, &config->build)) return false;
        } else if (same(entry->key, "baseline_header")) {
            if (!yaml_string(yaml, entry, &config->baseline_header)) return false;
        } else if (!read_case_key(yaml, entry, &defaults)) {
            return false;
        }
    }
    if (cases && !read_cases(yaml, cases, &defaults, &config->cases)) return false;
    if (config->cases.count) return true;
    return yaml_fail(yaml, cases ? cases : root,
                     "there are no cases, so there is nothing to check. Add one under `cases:`, "
                     "with a `name` and a %s.",
                     list_kinds(yaml->arena, "or"));
}

bool config_parse(Arena *arena, const char *path, const Text *contents, Config *config,
                  Error *error) {
    *config = (Config){.path = path, .root = path_folder(arena, path)};
    Yaml yaml = {.arena = arena, .path = path, .error = error};
    YamlEntry root;
    if (!yaml_open(&yaml, contents, &root)) return false;
    bool parsed = read_top_level(&yaml, &root, config);
    yaml_release(&yaml);
    return parsed;
}

// The path stays relative, such as "../jitgate.yml", since messages and reports show it.
static const char *find_config(Arena *arena) {
    for (const char *folder = ".";; folder = path_join(arena, folder, "..")) {
        const char *path = path_join(arena, folder, CONFIG_NAME), *real = path_real(arena, folder);
        if (file_exists(path)) return path;
        if (!real || same(real, "/") || file_exists(path_join(arena, folder, ".git"))) return NULL;
    }
}

bool config_load(Arena *arena, const char *path, Config *config, Error *error) {
    if (!path) path = find_config(arena);
    if (!path)
        return fail(error,
                    "there is no " CONFIG_NAME " in this folder or above it. Run `jitgate init` to "
                    "write one, or name one with --config.");
    Text contents;
    return file_read_within(arena, path, MAX_CONFIG_MIB, &contents, error) &&
           config_parse(arena, path, &contents, config, error);
}

const Case *config_find(const Config *config, const char *name) {
    vec_each (candidate, config->cases) {
        if (same(candidate->name, name)) return candidate;
    }
    return NULL;
}

const Case *config_owner(const Config *config, const char *name) {
    const Case *owner = NULL;
    vec_each (candidate, config->cases) {
        const char *rest = after_prefix(name, candidate->name);
        if (!rest || (*rest && (*rest != '/' || !candidate->workload.kind->expand))) continue;
        if (!owner || strlen(candidate->name) > strlen(owner->name)) owner = candidate;
    }
    return owner;
}

const Case *config_case(Arena *arena, const Config *config, const char *name, Error *error) {
    const Case *found = config_find(config, name);
    if (found) return found;
    Strings names = {0};
    vec_each (candidate, config->cases) vec_push(arena, names, candidate->name);
    error_set(error, "%s has no case '%s'. %s", config->path, name, suggest(arena, name, &names));
    return NULL;
}

static void add_changed_keys(Arena *arena, const CaseKey *keys, const Case *a, const Case *b,
                             Strings *changed) {
    for (const CaseKey *key = keys; key->name; key++) {
        if (is_one_of(key->name, "name min_jdk timeout inputs")) continue;
        if (!same(case_key_value(arena, key, a), case_key_value(arena, key, b)))
            vec_push(arena, *changed, key->name);
    }
}

Strings config_changed_keys(Arena *arena, const Case *a, const Case *b) {
    Strings changed = {0};
    add_changed_keys(arena, a->workload.kind->keys, a, b, &changed);
    if (a->workload.kind != b->workload.kind)
        add_changed_keys(arena, b->workload.kind->keys, a, b, &changed);
    add_changed_keys(arena, common_keys, a, b, &changed);
    return changed;
}
