#include "difftool/cli/view.h"

#include "difftool/cli/destinations.h"
#include "difftool/os/files.h"

#include <sys/ioctl.h>
#include <unistd.h>

static int window_width(void) {
    int columns = 0;
    const char *stated = environment_value("COLUMNS");
    if (stated && parse_int(stated, &columns) && columns > 0) return columns;
    struct winsize window = {0};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

bool view_read(const Arguments *arguments, bool on_terminal, View *view, Error *error) {
    const char *layout = option_value(arguments, OPTION_LAYOUT),
               *syntax = option_value(arguments, OPTION_SYNTAX);
    if (layout && !is_one_of(layout, "auto side unified"))
        return fail(error, "--layout takes auto, side or unified, not '%s'.", layout);
    if (syntax && !is_one_of(syntax, "intel att"))
        return fail(error, "--syntax takes intel or att, not '%s'.", syntax);
    *view = (View){.width = on_terminal ? window_width() : 0,
                   .syntax = same(syntax, "att") ? SYNTAX_ATT : SYNTAX_INTEL};
    if (same(layout, "side")) view->layout = LAYOUT_SIDE;
    if (same(layout, "unified")) view->layout = LAYOUT_UNIFIED;
    return option_number(arguments, OPTION_WIDTH, &view->width, error);
}

bool view_needs_bodies(Arena *arena, const Arguments *arguments) {
    Destinations destinations = {0};
    destinations_read(arena, arguments, &destinations, &(Error){0}); // checked at the start
    // `merge` may be asked for any view of a shard's JSON.
    const char *formats = arguments->command == COMMAND_CHECK ? "html json" : "html";
    vec_each (destination, destinations) {
        if (is_one_of(destination->format->name, formats)) return true;
    }
    return option_value(arguments, OPTION_ASM);
}
