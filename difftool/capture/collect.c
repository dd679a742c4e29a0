// Turns the logs of one run into a snapshot: the chosen methods, what they call, and the reason for
// each chosen method that C2 never compiled.
#include "difftool/capture/launch.h"

#include "difftool/os/files.h"
#include "difftool/store/bodies.h"
#include "difftool/store/pattern.h"
#include "normalizer/method.h"
#include "normalizer/names.h"
#include "normalizer/read/dump.h"

typedef struct {
    Arena *arena;
    const Program *program;
    const Strings *patterns; // the workload's, or else JMH's roots
    bool follows_calls;      // what the chosen methods call is chosen too
    Snapshot *snapshot;
    VEC(Listing) listings;
    Map gaps;
} Collector;

static bool is_application(const char *name) {
    return !name_is_jdk(name) && !jmh_is_scaffolding(name);
}

static bool is_worth_reading(const char *name, const char *compiler, const void *context) {
    const Collector *collector = context;
    const Strings *patterns = collector->patterns;
    if (!same(compiler, "c2")) return false;
    // The JDK's code may be what calls the application's: a stream, a sort, a forEach.
    if (collector->follows_calls) return !jmh_is_scaffolding(name);
    // The signature is not known yet, so a pattern that has one cannot rule the body out.
    vec_each (pattern, *patterns) {
        if (strchr(*pattern, '(')) return true;
    }
    return is_application(name) || patterns_match(patterns, name, "");
}

static bool is_wanted(const Collector *collector, const char *name, const char *signature) {
    if (collector->patterns->count)
        return patterns_match(collector->patterns, name, signature) &&
               (!collector->follows_calls || is_application(name));
    if (!collector->program->workload.source) return is_application(name) && !name_is_hidden(name);
    vec_each (class_file, collector->program->classes) {
        const char *rest = after_prefix(name, class_file->name);
        if (rest && starts_with(rest, "::"))
            return same(class_file->source_file, path_name(collector->program->workload.source));
    }
    return false;
}

static int count_wanted(const Collector *collector, const Listing *listing) {
    int count = 0;
    vec_each (body, listing->bodies)
        count += is_wanted(collector, (*body)->name, (*body)->signature);
    return count;
}

static bool read_logs(Collector *collector, const Launch *launch, Error *error) {
    Strings logs = launch_logs(collector->arena, launch);
    if (!logs.count)
        return fail(error,
                    "the workload started no JVM that wrote a log. Check that it runs java and "
                    "passes JAVA_TOOL_OPTIONS on, and that it sets no -XX:LogFile of its own.");
    vec_each (log, logs) {
        Lines lines;
        if (!lines_open(&lines, collector->arena, *log, error)) return false;
        vec_push(collector->arena, collector->listings,
                 dump_read(collector->arena, &lines, is_worth_reading, collector));
        if (!lines_close(&lines, error)) return false;
    }
    return true;
}

// A build tool's JVM may differ from those that it starts. The one with most of the chosen code
// sets the profile, and JVMs of another profile are left out.
static void merge_listings(Collector *collector) {
    Arena *arena = collector->arena;
    const Listing *main = NULL;
    vec_each (listing, collector->listings) {
        if (!main || count_wanted(collector, listing) >= count_wanted(collector, main))
            main = listing;
    }
    Snapshot *snapshot = collector->snapshot;
    snapshot->vm = main ? main->vm : NEW(arena, Vm);
    snapshot->profile = profile_of(snapshot->vm, ARCH_X86_64);
    Bodies bodies = {0};
    vec_each (listing, collector->listings) {
        Profile profile = profile_of(listing->vm, ARCH_X86_64);
        if (!same(profile_name(arena, &profile), profile_name(arena, &snapshot->profile))) continue;
        vec_each (body, listing->bodies) vec_push(arena, bodies, *body);
    }
    snapshot_add_latest(arena, snapshot, &bodies);
}

static bool check_vm(const Collector *collector, const Jdk *jdk, Error *error) {
    const Snapshot *snapshot = collector->snapshot;
    Version version;
    if (!snapshot->vm->version || !snapshot->profile.vectors ||
        !version_parse(snapshot->vm->version, false, &version))
        return fail(error,
                    "%s did not log its version and flags as an x86-64 HotSpot JVM does. Check "
                    "that the disk has room, or choose another JDK.",
                    jdk->java);
    if (same(vm_flag(snapshot->vm, "UseJVMCICompiler"), "true"))
        return fail(error,
                    "%s compiles with Graal, and jitgate judges C2's code. Add --jvm-arg "
                    "-XX:-UseJVMCICompiler, or choose another JDK.",
                    jdk->java);
    version.count = VERSION_PARTS - 1;
    if (jdk->is_default || version_matches(&version, &jdk->version)) return true;
    return fail(error,
                "the workload ran on JDK %s, not on the JDK %s that was asked for. Have it start "
                "the java in JAVA_HOME or on PATH.",
                snapshot->vm->version, version_name(collector->arena, &jdk->version));
}

static const ClassMethod *declaration_of(const Program *program, const char *name,
                                         const char *signature) {
    const ClassMethod *found = NULL;
    vec_each (class_file, program->classes) {
        if (!starts_with(name, class_file->name)) continue;
        vec_each (method, class_file->methods) {
            if (!same(method->name, name) || (signature && !same(method->signature, signature)))
                continue;
            if (found) return NULL; // overloaded, and frames do not say which
            found = method;
        }
    }
    return found;
}

static MethodHistory history_of(const Collector *collector, const char *name,
                                const char *signature) {
    MethodHistory best = {0};
    const char *key = arena_format(collector->arena, "%s%s", name, signature);
    vec_each (listing, collector->listings) {
        const MethodHistory *history = map_get(&listing->histories, key);
        if (history && history->highest_tier >= best.highest_tier) best = *history;
    }
    return best;
}

// Why HotSpot would not compile a method however often it ran, or NULL.
static const char *refusal_of(Arena *arena, const Vm *vm, const MethodHistory *history) {
    if (same(vm_flag(vm, "UseCompiler"), "false") ||
        vm_flag_number(vm, "TieredStopAtLevel", C2_TIER) < C2_TIER)
        return "the JVM's flags switch C2 off";
    if (history->bytecode_size > HUGE_METHOD_BYTES &&
        !same(vm_flag(vm, "DontCompileHugeMethods"), "false"))
        return arena_format(arena,
                            "it has %d bytes of bytecode, and HotSpot compiles no method over %d",
                            history->bytecode_size, HUGE_METHOD_BYTES);
    return history->failure ? arena_format(arena, "C2 gave up on it (%s)", history->failure) : NULL;
}

static const char *shortfall_of(Arena *arena, const MethodHistory *history) {
    if (history->highest_tier == C2_TIER)
        return "C2 compiled it, but the JVM did not print its code";
    if (history->inlined_into)
        return arena_format(arena, "C2 compiled it only as part of %s, which inlines it",
                            history->inlined_into);
    if (history->highest_tier == TRIVIAL_TIER)
        return "HotSpot left it to C1, as it does with trivial methods and those that C2 may not "
               "compile";
    return history->highest_tier
               ? "it ran often enough for C1, but not for C2, which takes some 5,000 calls"
               : "it ran too seldom to be compiled, or is excluded from compilation";
}

static void add_gap(Collector *collector, const char *name, const char *signature) {
    Arena *arena = collector->arena;
    const char *key = arena_format(arena, "%s%s", name, signature);
    if (snapshot_entry(collector->snapshot, name, signature) || map_get(&collector->gaps, key))
        return;
    map_put(arena, &collector->gaps, key, collector);
    MethodHistory history = history_of(collector, name, signature);
    const ClassMethod *declared = declaration_of(collector->program, name, signature);
    if (declared) history.bytecode_size = declared->bytecode_size;
    const char *refusal = refusal_of(arena, collector->snapshot->vm, &history);
    Gap gap = {name,
               signature,
               refusal ? refusal : shortfall_of(arena, &history),
               .refused = refusal != NULL,
               .inlined_into = history.inlined_into,
               .line = declared ? classfile_line(declared, 0) : 0};
    vec_push(arena, collector->snapshot->gaps, gap);
}

static void add_gaps(Collector *collector) {
    vec_each (class_file, collector->program->classes) {
        vec_each (method, class_file->methods) {
            if (method->bytecode_size && is_wanted(collector, method->name, method->signature))
                add_gap(collector, method->name, method->signature);
        }
    }
    vec_each (listing, collector->listings) {
        size_t position = 0;
        for (const MethodHistory *history; (history = map_next(&listing->histories, &position));) {
            if (is_wanted(collector, history->name, history->signature))
                add_gap(collector, history->name, history->signature);
        }
    }
}

static void add_uncompiled_callees(Collector *collector, const Decision *call) {
    if (!call->is_virtual && is_application(call->subject))
        add_gap(collector, call->subject, call->signature);
    vec_each (listing, collector->listings) {
        size_t position = 0;
        for (const MethodHistory *history;
             call->is_virtual && (history = map_next(&listing->histories, &position));) {
            bool may_be_target =
                same(name_method_part(history->name), name_method_part(call->subject)) &&
                same(history->signature, call->signature);
            if (may_be_target && is_application(history->name) && !name_is_hidden(history->name))
                add_gap(collector, history->name, history->signature);
        }
    }
}

// A walk over the calls, from the chosen methods down.
typedef struct {
    Collector *collector;
    bool *reached; // for each entry
    EntryList work;
} Walk;

static void reach(Walk *walk, const Entry *first) {
    bool *reached = &walk->reached[first - walk->collector->snapshot->entries.items];
    if (!*reached) vec_push(walk->collector->arena, walk->work, first);
    *reached = true;
}

static void reach_callees(Walk *walk, const char *name, const Decision *decision) {
    Arena scratch = {0};
    EntryList callees =
        snapshot_callees(&scratch, walk->collector->snapshot, name,
                         decision ? decision->signature : NULL, !decision || decision->is_virtual);
    vec_each (callee, callees) reach(walk, *callee);
    arena_free(&scratch);
}

static bool visit_calls(Walk *walk, const Body *body, Error *error) {
    Arena scratch = {0};
    const Method *method = method_analyse(&scratch, body, error);
    for (int i = 0; method && i < method->calls.count; i++) {
        const Cost *call = &method->calls.items[i];
        if (call->decision && walk->collector->follows_calls)
            add_uncompiled_callees(walk->collector, call->decision);
        reach_callees(walk, call->subject, call->decision);
    }
    arena_free(&scratch);
    return method != NULL;
}

// A lambda is named after the method that holds it. That link stands even where the JDK's code
// between the two ran too seldom to be compiled.
static void reach_lambdas(Walk *walk, const char *host) {
    Arena scratch = {0};
    const char *class_name = name_class_part(&scratch, host), *method = name_method_part(host);
    // As javac, Kotlin and Scala write them.
    const char *prefixes = arena_format(&scratch, "%s::lambda$%s$* %s$lambda* %s::$anonfun$%s$*",
                                        class_name, method, host, class_name, method);
    EntryList methods = {0};
    vec_each (entry, walk->collector->snapshot->entries) {
        if (is_one_of(entry->body->name, prefixes))
            vec_push(&scratch, methods,
                     snapshot_entry(walk->collector->snapshot, entry->body->name,
                                    entry->body->signature));
    }
    vec_each (first, methods) reach(walk, *first);
    arena_free(&scratch);
}

static bool has_own_loop(const Body *body) {
    Arena scratch = {0};
    Error ignored; // the walk reports it, for a body that is reached
    const Method *method = method_analyse(&scratch, body, &ignored);
    bool found = false;
    for (int i = 0; method && i < method->loops.count; i++) {
        const Site *site = method->loops.items[i].site;
        found |= site && !site->caller;
    }
    arena_free(&scratch);
    return found;
}

// A kernel that the benchmark inlines has a body of its own too. That one is what callers that do
// not inline it get, and it can regress alone.
static void visit_inlined(Walk *walk, const Body *body) {
    reach_lambdas(walk, body->name);
    vec_each (decision, body->decisions) {
        if (decision->kind != DECISION_INLINED || !is_application(decision->subject)) continue;
        reach_lambdas(walk, decision->subject);
        const Entry *own =
            snapshot_entry(walk->collector->snapshot, decision->subject, decision->signature);
        if (own && !own->body->osr && has_own_loop(own->body)) reach(walk, own);
    }
}

// The JDK's methods are not gated. Nor are lambda classes, which share one name.
static bool is_passage(const char *name) { return name_is_jdk(name) || name_is_hidden(name); }

// Since a passage is not kept, what it inlines is reached just as what it calls is.
static void visit_passage(Walk *walk, const Body *passage) {
    vec_each (listing, walk->collector->listings) {
        vec_each (body, listing->bodies) {
            if (!body_is_of(*body, passage->name, passage->signature)) continue;
            vec_each (decision, (*body)->decisions) {
                if (decision_is_call(decision)) reach_callees(walk, decision->subject, decision);
            }
        }
    }
}

static bool visit(Walk *walk, const Entry *first, Error *error) {
    const Collector *collector = walk->collector;
    if (collector->follows_calls && is_passage(first->body->name)) {
        visit_passage(walk, first->body);
        return true;
    }
    EntryList bodies = bodies_standing_for(collector->arena, collector->snapshot, first, false);
    vec_each (entry, bodies) {
        if (!visit_calls(walk, (*entry)->body, error)) return false;
        if (collector->follows_calls) visit_inlined(walk, (*entry)->body);
    }
    return true;
}

// Keeps the chosen methods and those that they call, at any depth.
static bool keep_reachable(Collector *collector, Error *error) {
    Snapshot *snapshot = collector->snapshot;
    Walk walk = {collector, NEW_ARRAY(collector->arena, bool, snapshot->entries.count)};
    EntryList chosen = snapshot_chosen(collector->arena, snapshot);
    vec_each (first, chosen) reach(&walk, *first);
    while (walk.work.count) {
        if (!visit(&walk, walk.work.items[--walk.work.count], error)) return false;
    }
    int kept = 0;
    vec_each (entry, snapshot->entries) {
        bool follows_kept = kept && body_is_of(snapshot->entries.items[kept - 1].body,
                                               entry->body->name, entry->body->signature);
        if (!walk.reached[entry - snapshot->entries.items] && !follows_kept) continue;
        if (collector->follows_calls && name_is_jdk(entry->body->name)) continue;
        entry->chosen |= collector->follows_calls && !is_passage(entry->body->name);
        snapshot->entries.items[kept++] = *entry;
    }
    snapshot->entries.count = kept;
    return true;
}

// A benchmark that no compiler touched is not in the log, which leaves its signature unknown.
static void add_untouched_roots(Collector *collector, const Launch *launch) {
    vec_each (root, launch->roots) {
        if (snapshot_knows(collector->snapshot, *root) || strchr(*root, '*')) continue;
        const char *refusal =
            strings_contain(&launch->excluded, *root)
                ? "its @CompilerControl excludes it from compilation"
                : refusal_of(collector->arena, collector->snapshot->vm, &(MethodHistory){0});
        Gap gap = {*root, "",
                   refusal ? refusal
                           : "it ran too seldom to be compiled, or has more bytecode than HotSpot "
                             "compiles",
                   .refused = refusal != NULL};
        vec_push(collector->arena, collector->snapshot->gaps, gap);
    }
}

// The log gives no lines, and a site that left no instruction behind has no other source for one.
static void add_missing_lines(const Collector *collector, Body *body) {
    vec_each (decision, body->decisions) {
        for (const Site *site = decision->site; site; site = site->caller) {
            const ClassMethod *method = site->line
                                            ? NULL
                                            : declaration_of(collector->program, site->method,
                                                             site->caller ? NULL : body->signature);
            if (method)
                body_site(collector->arena, body, site->method, site->bci,
                          classfile_line(method, site->bci), site->caller);
        }
    }
}

static int compare_gaps(const void *left, const void *right) {
    const Gap *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->signature, b->signature);
}

Snapshot *launch_collect(Arena *arena, const Launch *launch, Error *error) {
    const Workload *workload = &launch->program->workload;
    Snapshot *snapshot = NEW(arena, Snapshot);
    Collector collector = {.arena = arena,
                           .program = launch->program,
                           .snapshot = snapshot,
                           .follows_calls = launch->follows_calls};
    collector.patterns = collector.follows_calls ? &launch->roots : &workload->methods;
    if (!read_logs(&collector, launch, error)) return NULL;
    merge_listings(&collector);
    if (!check_vm(&collector, launch->jdk, error)) return NULL;
    add_gaps(&collector);
    add_untouched_roots(&collector, launch);
    snapshot_choose(snapshot, collector.patterns);
    vec_each (entry, snapshot->entries)
        entry->chosen = is_wanted(&collector, entry->body->name, entry->body->signature);
    if (!keep_reachable(&collector, error)) return NULL;
    vec_each (entry, snapshot->entries) add_missing_lines(&collector, entry->body);
    vec_sort(snapshot->gaps, compare_gaps);
    snapshot->gaps_are_complete = workload->source || collector.follows_calls;
    snapshot->jvm_args = workload->jvm_args;
    vec_each (pattern, launch->lowered) {
        if (snapshot_knows(snapshot, *pattern)) vec_push(arena, snapshot->lowered, *pattern);
    }
    return snapshot;
}
