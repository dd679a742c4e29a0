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

static const Format *choose_format(Arena *arena, CommandId command, const char *name,
                                   Error *error) {
    const Format *format = format_named(name);
    Strings names = format_names(arena, command_result_kind(command));
    if (!format) {
        error_set(error, "there is no format '%s'. %s", name, suggest(arena, name, &names));
    } else if (!strings_contain(&names, name)) {
        error_set(error, "`jitgate %s` has no %s report. Choose from: %s.",
                  command_table[command].name, name, strings_join(arena, &names, ", "));
        return NULL;
    }
    return format;
}

static bool check_file(Arena *arena, const char *path, Error *error) {
    if (file_is_folder(path)) return fail(error, "%s is a folder. Give the name of a file.", path);
    return file_is_folder(path_folder(arena, path)) ||
           fail(error,
                "%s: cannot write it, because its folder does not exist. Make the folder first.",
                path);
}

// The same for every spelling of one file, whether or not it exists yet.
static const char *place_of(Arena *arena, const char *path) {
    if (!path || same(path, "/dev/stdout")) return "standard output";
    const char *folder = path_real(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool add_destination(Arena *arena, Destination destination, Destinations *destinations,
                            Error *error) {
    if (!destination.format || (destination.path && !check_file(arena, destination.path, error)))
        return false;
    const char *place = place_of(arena, destination.path);
    vec_each (other, *destinations) {
        if (same(place_of(arena, other->path), place) && !same(place, "/dev/null"))
            return fail(error, "two reports would go to %s. Give each a file of its own.",
                        destination.path ? destination.path : place);
    }
    vec_push(arena, *destinations, destination);
    return true;
}

static bool add_extra(Arena *arena, const Arguments *arguments, const char *value,
                      Destinations *destinations, Error *error) {
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1])
        return fail(error, "--report takes FORMAT=FILE, such as json=report.json, not '%s'.",
                    value);
    vec_each (operand, arguments->operands) {
        if (file_exists(*operand) && same(place_of(arena, *operand), place_of(arena, equals + 1)))
            return fail(error,
                        "%s is an input, which the report would replace. Choose another file.",
                        *operand);
    }
    const Format *format =
        choose_format(arena, arguments->command, arena_slice(arena, value, equals), error);
    return add_destination(arena, (Destination){format, file_named(equals + 1), true}, destinations,
                           error);
}

bool destinations_read(Arena *arena, const Arguments *arguments, Destinations *destinations,
                       Error *error) {
    *destinations = (Destinations){0};
    bool takes_output = false;
    vec_each (value, arguments->values[OPTION_REPORT]) {
        if (!add_extra(arena, arguments, *value, destinations, error)) return false;
        takes_output |= same(place_of(arena, vec_last(*destinations).path), place_of(arena, NULL));
    }
    const char *name = option_value(arguments, OPTION_FORMAT), *path = destination_file(arguments);
    if (takes_output && !name && !path) return true;
    const Format *format = choose_format(arena, arguments->command, name ? name : "text", error);
    return add_destination(arena, (Destination){format, path}, destinations, error);
}
