#include "difftool/cli/destinations.h"

#include "difftool/os/files.h"
#include "difftool/text/suggest.h"

ResultKind command_result_kind(CommandId command) {
    switch (command) {
    case COMMAND_EXPLAIN: return RESULT_EXPLANATION;
    case COMMAND_BISECT: return RESULT_BISECTION;
    case COMMAND_MATRIX: return RESULT_MATRIX;
    case COMMAND_JDKS: return RESULT_JDKS;
    default: return RESULT_COMPARISON;
    }
}

static const char *file_named(const char *path) { return same(path, "-") ? NULL : path; }

const char *destination_file(const Arguments *arguments) {
    return file_named(option_value(arguments, OPTION_OUTPUT));
}

// The same for every spelling of one file, whether or not it exists yet.
static const char *canonical_name(Arena *arena, const char *path) {
    if (!path || same(path, "/dev/stdout")) return "standard output";
    const char *folder = path_real(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool add_destination(Arena *arena, CommandId command, const char *format_name,
                            const char *path, Destinations *destinations, Error *error) {
    const Format *format = format_named(format_name);
    Strings names = format_names(arena, command_result_kind(command));
    if (!format)
        return fail(error, "there is no format '%s'. %s", format_name,
                    suggest(arena, format_name, &names));
    if (!strings_contain(&names, format_name))
        return fail(error, "`jitgate %s` has no %s report. Choose from: %s.",
                    command_table[command].name, format_name, strings_join(arena, &names, ", "));

    if (path && file_is_folder(path))
        return fail(error, "%s is a folder. Give the name of a file.", path);
    if (path && !file_is_folder(path_folder(arena, path)))
        return fail(
            error, "%s: cannot write it, because its folder does not exist. Make the folder first.",
            path);
    const char *name = canonical_name(arena, path);
    vec_each (other, *destinations) {
        if (same(canonical_name(arena, other->path), name) && !same(name, "/dev/null"))
            return fail(error, "two reports would go to %s. Give each a file of its own.",
                        path ? path : name);
    }
    vec_push(arena, *destinations, (Destination){format, path});
    return true;
}

bool destinations_read(Arena *arena, const Arguments *arguments, Destinations *destinations,
                       Error *error) {
    *destinations = (Destinations){0};
    CommandId command = arguments->command;
    bool is_stdout_taken = false;
    vec_each (value, arguments->values[OPTION_REPORT]) {
        const char *equals = strchr(*value, '=');
        if (!equals || !equals[1])
            return fail(error, "--report takes FORMAT=FILE, such as json=report.json, not '%s'.",
                        *value);
        const char *format = arena_slice(arena, *value, equals), *path = file_named(equals + 1);
        const char *target = canonical_name(arena, equals + 1);
        vec_each (input, arguments->operands) {
            if (!file_exists(*input) || !same(canonical_name(arena, *input), target)) continue;
            return fail(error,
                        "%s is an input, which the report would replace. Choose another file.",
                        *input);
        }
        if (!add_destination(arena, command, format, path, destinations, error)) return false;
        vec_last(*destinations).is_extra = true;
        is_stdout_taken |= same(canonical_name(arena, path), canonical_name(arena, NULL));
    }
    // The text that nobody asked for gives way to `--report json=-`.
    const char *format = option_value(arguments, OPTION_FORMAT),
               *path = destination_file(arguments);
    if (is_stdout_taken && !format && !path) return true;
    return add_destination(arena, command, format ? format : "text", path, destinations, error);
}

bool destinations_need_bodies(Arena *arena, const Arguments *arguments) {
    Destinations destinations = {0};
    destinations_read(arena, arguments, &destinations, &(Error){0}); // checked at the start
    // `merge` may be asked for any view of a shard's JSON.
    const char *formats = arguments->command == COMMAND_CHECK ? "html json" : "html";
    vec_each (destination, destinations) {
        if (is_one_of(destination->format->name, formats)) return true;
    }
    return option_value(arguments, OPTION_ASM);
}
