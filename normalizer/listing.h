// The evidence: compiled bodies as the JVM showed them, before any analysis. Readers produce it,
// snapshots and baselines keep it, and method_analyse() draws every conclusion from it afresh.
#pragma once

#include "normalizer/base/map.h"
#include "normalizer/base/numbering.h"
#include "normalizer/base/text.h"

typedef enum { ARCH_X86_64, ARCH_AARCH64, ARCH_COUNT } Arch;

enum { HUGE_METHOD_BYTES = 8000 }; // HotSpot compiles no method with more bytecode
// C2's largest methods have a few hundred kilobytes of code, and constants of a few kilobytes.
enum { MAX_CODE_BYTES = 1024 * 1024, MAX_POOL_BYTES = 1024 * 1024, MAX_ROWS = 256 * 1024 };
#define BODY_TOO_LARGE                                                                             \
    "it is over the limit of 1 MiB of code or 262,144 instructions for one method"
#define BODY_REFUSAL "%s cannot be analysed: " BODY_TOO_LARGE ". Leave it out with --method."
enum { NO_BCI = -2 }; // HotSpot uses -1 for the entry of a method

// A bytecode, and the chain of inlined calls that led to it. Sites are interned per body, so two
// sites of one body are the same place exactly when they are the same pointer.
typedef struct Site {
    const char *method; // "com.acme.Codec::decode"
    int bci;
    int line; // 0 if unknown
    const struct Site *caller;
} Site;

// A VEC. One that only sites_add_once() has filled is searched through its index.
typedef struct {
    const Site **items;
    int count, capacity;
    Numbering index;
} Sites;

// What the JVM said about one instruction.
typedef struct {
    uint64_t address;
    const Site *site;
    const char *bytecode; // "iaload", "invokestatic mix"
    const char *reloc;    // "runtime_call UncommonTrapBlob", "metadata('java/lang/String')"
    const char *target;   // a name for the address that the instruction holds
    uint64_t faults_to;   // where an implicit null check goes
    bool safepoint;
    float heat; // the percentage of a profiler's samples
} Note;

typedef VEC(Note) Notes;

static inline bool note_is_empty(const Note *note) {
    return !note->site && !note->reloc && !note->target && !note->safepoint && !note->faults_to &&
           note->heat == 0;
}

// X(enumerator, name in a snapshot)
#define DECISION_KINDS(X)                                                                          \
    X(DECISION_INLINED, "inlined")                                                                 \
    X(DECISION_CALLED, "called")                                                                   \
    X(DECISION_INTRINSIC, "intrinsic")                                                             \
    X(DECISION_REMOVED_ALLOCATION, "removed-allocation")                                           \
    X(DECISION_REMOVED_LOCK, "removed-lock")                                                       \
    X(DECISION_ARRAY_LOAD, "array-load")                                                           \
    X(DECISION_ARRAY_STORE, "array-store")                                                         \
    X(DECISION_DEOPTIMIZED, "deoptimized")

#define AS_ENUMERATOR(enumerator, ...) enumerator,
typedef enum { DECISION_KINDS(AS_ENUMERATOR) DECISION_KIND_COUNT } DecisionKind;

// One thing that the compile log says happened at a site.
typedef struct {
    DecisionKind kind;
    const Site *site;
    const char *subject;   // the callee ("K::mix"), or the type
    const char *signature; // the callee's
    const char *reason;    // in HotSpot's words
    int bytes;             // the size of the callee's bytecode
    bool is_virtual;
    bool never_ran;
    Strings receivers; // the receiver types that the profile names
    bool more_receivers;
    float runs; // of a call, in one call of the method that it is written in; 0 if not counted
    int times;  // that a deoptimization happened
} Decision;

// What the profile says of a conditional branch in the bytecode. The counts are for one call of the
// method that it is written in, whoever called it.
typedef struct {
    const Site *site;
    int target; // a bytecode index
    float taken, not_taken;
} Branch;

static inline bool decision_is_call(const Decision *decision) {
    return decision->kind <= DECISION_INTRINSIC;
}

typedef struct {
    const char *name, *value;
} VmFlag;

// The last release whose stubs and traps jitgate has been taught.
enum { NEWEST_KNOWN_RELEASE = 27 };

// The JVM that compiled a body. Any part may be unknown.
typedef struct {
    const char *version; // "21.0.5"
    int release;         // 21
    VEC(VmFlag) flags;   // only those that shape the code
} Vm;

// One instruction as a disassembler printed it, without its comments.
typedef struct {
    uint64_t address;
    int length;
    const char *text;
    int line; // in the dump, or 0
} TextRow;

typedef VEC(TextRow) TextRows;

// How much of a body a dump claims to show.
typedef enum {
    COVERAGE_WHOLE,
    COVERAGE_UNSTATED,    // it does not say where the code starts and ends
    COVERAGE_HOT_REGIONS, // the parts in which a profiler found the time to go
    COVERAGE_NONE,        // it is known only from a compile log
} Coverage;

#define COMPILER_UNKNOWN "unknown"
#define UNNAMED_CLASS "(unnamed)" // of code whose dump does not name it

// One compilation of one method.
typedef struct {
    const char *name;      // "com.acme.Codec::decode"
    const char *signature; // "([BI)I"
    const char *compiler;  // "c1", "c2", "jvmci", "native", "stub" or COMPILER_UNKNOWN
    int compile_id;
    bool osr;
    int osr_bci;
    const char *standard_failure; // of an OSR body: why C2 gave up on the standard one, or NULL
    int bytecode_size;
    int compilations; // how many times this compiler had compiled the method, this body included
    Arch arch;
    const Vm *vm;
    const char *benchmark; // the JMH case in whose output it was printed, or NULL
    int paste;             // which of the pieces that someone put into one file it is in

    uint64_t address; // of the first instruction
    Bytes code;
    TextRows rows;      // instead of `code`, when the dump had only text; in order of address
    Bytes pool;         // the constants that lie directly before the code
    Notes notes;        // in order of address
    bool notes_rounded; // in [MachCode] hex a note's address starts a 4-byte step, not an
                        // instruction
    Coverage coverage;
    bool is_sampled;    // jitgate put its own samples in the notes
    const char *damage; // why it has less code than its dump claims, or NULL
    int damaged_line;   // where in the dump that first shows, or 0

    bool has_log;    // whether `decisions` is the compile log's full account
    bool log_is_cut; // if not, whether that is because the log ends early
    VEC(Decision) decisions;
    VEC(Branch) branches;
    int invocations; // how many calls the profile covers; 0 if there is no profile
    Map sites;

    // If set, the code and the decisions are still in the log, and outline_fill() reads them.
    struct Outline *outline;
} Body;

typedef VEC(Body *) Bodies;

enum { TRIVIAL_TIER = 1, C2_TIER = 4 };

// How far a method got, whether or not its code was printed.
typedef struct {
    const char *name, *signature;
    int bytecode_size;
    int highest_tier;
    int calls;                    // as counted at its last compilation
    const char *failure;          // why C2 last gave up on it
    const char *standard_failure; // the same, leaving out OSR compilations
    const char *inlined_into;     // a C2 compilation that took it in
} MethodHistory;

// A thread ran one of the program's methods often enough to ask for its compilation.
typedef struct {
    const char *method;
    int thread;
} Request;

typedef struct {
    Vm *vm;
    Bodies bodies;         // in the order printed
    Bodies logged;         // the compilations in a log, for as long as no code has been met
    Arch logged_arch;      // as the log's header names it
    bool has_code;         // of a method and not a wrapper, even if its body was skipped
    Map histories;         // by name and signature
    VEC(Request) requests; // for methods that are not the JDK's
    int skipped;           // bodies that the filter turned down
    bool is_log, finished; // it has a compile log's opening tag, and its closing one
    bool is_in_log;        // while it is read: the last such tag was an opening one
    bool is_outlined;      // the bodies inside a log may be left in the file
    bool defies_outlines;  // one of those has lost its header, and the reading stopped there
    bool is_cut_short;     // it starts or ends in the middle of a body, or has a damaged one
    bool ends_in_header;   // it announces one more compilation than it has code for
    const char *foreign;   // the VM or architecture that wrote it, if it is not one that is read
} Listing;

const char *arch_name(Arch arch);
const char *decision_kind_name(DecisionKind kind);
// The flag's value, or NULL if it is not known.
const char *vm_flag(const Vm *vm, const char *name);
int vm_flag_number(const Vm *vm, const char *name, int fallback);

// "K::kernel([I)V"
const char *body_full_name(Arena *arena, const Body *body);
// "C2", "Graal", "A native wrapper": how a sentence starts that says what made some code.
const char *compiler_title(const char *compiler);
bool body_is_c2(const Body *body);
// The glue that the JVM makes to call a native method or a method handle. It has no bytecode.
static inline bool body_is_wrapper(const Body *body) { return same(body->compiler, "native"); }
static inline bool body_has_code(const Body *body) { return body->coverage != COVERAGE_NONE; }
// How many bytes lie between the start of the first instruction and the end of the last.
uint64_t body_size(const Body *body);
// A copy without the profile's counts, to set beside a body that has none. It shares the sites.
const Body *body_without_profile(Arena *arena, const Body *body);
// Interns a site. A line of 0 is replaced when the site is met again with one.
const Site *body_site(Arena *arena, Body *body, const char *method, int bci, int line,
                      const Site *caller);

int site_depth(const Site *site);
// The frame of `site` that has `depth` frames, or `site` itself if it has no more.
const Site *site_at_depth(const Site *site, int depth);
// `site` as seen from the method that `frame` is in, or NULL if it is not inside that method.
const Site *site_seen_from(const Site *frame, const Site *site);
// The innermost frame that is not the JDK's own code; the outermost, if they all are.
const Site *site_in_user_code(const Site *site);
bool sites_contain(const Sites *sites, const Site *site);
void sites_add_once(Arena *arena, Sites *sites, const Site *site);
