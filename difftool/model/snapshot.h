// What one run of one case left behind: the chosen methods' bodies, why others have none, and the
// source lines that they came from. A baseline is a snapshot that was trimmed and committed.
#pragma once

#include "difftool/model/heat.h"
#include "difftool/model/profile.h"
#include "difftool/model/sources.h"
#include "normalizer/base/error.h"

typedef struct {
    Body *body;
    bool chosen;      // otherwise it is kept because a chosen method calls it
    bool named;       // a pattern asked for it by name
    Strings unsteady; // findings that came and went while it was recorded, as "rule subject"
} Entry;

// By name, signature, then standard before OSR.
typedef VEC(Entry) Entries;

// From JDK 17 on JMH has the compiler consume a benchmark's results. Otherwise that is a call.
#define BLACKHOLE_COMPILER "compiler"
#define BLACKHOLE_FULL "full"

// A chosen method that has no C2 body.
typedef struct {
    const char *name, *signature;
    const char *reason;
    bool named;
    const char *inlined_into; // a method whose C2 body has it inlined, or NULL
    int line;
    bool refused; // HotSpot would not compile it however often it ran
} Gap;

// Where the JVM found a class of the snapshot's code.
typedef struct {
    const char *name;  // "com.acme.Codec"
    const char *place; // a folder or a jar, with links resolved
    double written;    // the file_time() of the class file or the jar
} LoadedClass;

typedef struct {
    const char *origin;    // where it came from, for messages
    const char *case_name; // or NULL
    const char *program;   // a digest of the JVM and the classes that ran, or NULL if not known
    const char *blackhole; // how JMH kept a benchmark's results alive, or NULL if not known
    double seconds;        // how long one capture of its case took; 0 if unknown
    const char *header;    // a comment for the top of its baseline's file, or NULL; not read back
    Vm *vm;
    Profile profile;
    Strings jvm_args;
    Strings lowered;  // the methods whose compile thresholds were lowered
    bool is_threaded; // several threads ran the program's hot code
    bool is_untiered; // the capture switched C1 off; not saved
    Entries entries;
    Entries library; // what those call in the JDK and other libraries; it is weighed, not compared
    VEC(Gap) gaps;
    bool gaps_are_complete;            // so a method that is in neither list no longer exists
    bool is_dump;                      // someone else made it, so it may show only some bodies
    bool lacks_code;                   // it is a compile log with no machine code in it
    bool is_cut_short, is_hot_regions; // it is a dump that may lack methods which were compiled
    bool lacks_last_body;              // and which ends where one was about to be shown
    bool is_paired; // its one chosen method is compared with the other side's, whatever their names
    Sources sources;
    VEC(LoadedClass) classes; // those that jitgate did not compile itself; not saved
    Heat heat;                // of a sampled run; not saved
    Strings remarks;          // about the run itself; they are not saved
    const char *coverage;     // the remark that says that a coverage tool rewrote the code, or NULL
    Strings warm; // the application's methods that were compiled at all, for suggestions; not saved
} Snapshot;

typedef VEC(Snapshot *) Snapshots;
typedef VEC(const Entry *) EntryList;

static inline const char *gap_fix(const Gap *gap) {
    return gap->refused ? "Remove that cause, or choose another method."
                        : "Call it more often, or choose another method.";
}

// "size=10" of "jmh/Bench.sum/size=10": the rest from the first part with a '=', not counting the
// name's first part. NULL if there is none.
const char *case_parameters(const char *case_name);

bool body_is_of(const Body *body, const char *name, const char *signature);
// The order of entries.
int body_compare(const Body *a, const Body *b);
// Fills the entries from bodies in the order of their compilation, keeping the last of each kind.
void snapshot_add_latest(Arena *arena, Snapshot *snapshot, const Bodies *bodies);
// The first entry of each chosen method, which is its standard body if it has one.
EntryList snapshot_chosen(Arena *arena, const Snapshot *snapshot);
// The method's first entry, or NULL.
const Entry *snapshot_entry(const Snapshot *snapshot, const char *name, const char *signature);
const Gap *snapshot_gap(const Snapshot *snapshot, const char *name, const char *signature);
// The first entries of the methods that a call may reach. `signature` may be NULL.
EntryList snapshot_callees(Arena *arena, const Snapshot *snapshot, const char *name,
                           const char *signature, bool is_virtual);

// Makes the methods that match the patterns the chosen ones. No patterns changes nothing.
void snapshot_choose(Snapshot *snapshot, const Strings *patterns);
// Whether the pattern matches a method with a body or a gap.
bool snapshot_knows(const Snapshot *snapshot, const char *pattern);

// What a reader should know about how the run went.
Strings snapshot_remarks(Arena *arena, const Snapshot *snapshot);
// Whether a chosen method with a body matches the pattern.
bool snapshot_has_chosen(const Snapshot *snapshot, const char *pattern);
// Whether it is known that JMH could not have had compiler blackholes in that run, or had none.
bool snapshot_lacks_compiler_blackholes(const Snapshot *snapshot);
// "JDK 21.0.5"
const char *snapshot_jdk_name(Arena *arena, const Snapshot *snapshot);
// Whether both are known to be of the same classes, JDK and flags.
bool snapshots_are_same_program(const Snapshot *old, const Snapshot *new);
