// The sampling agent: -agentpath:sampler-amd64.so=FOLDER. It runs inside the user's JVM, on Linux,
// links only to libc, and writes down where each thread's program counter is.
//
// A timer on a thread's processor clock never disturbs a thread that waits, but the kernel looks at
// it only once a tick, some 250 times a second. A timer on the wall clock is as fast as we like,
// but would wake every idle thread. So each thread has both. The tick timer finds the thread
// running, and starts the fast one; each fast signal sets the next, until one finds that the thread
// has been to sleep. A sample weighs the processor time since the thread's last one, so neither the
// mix of rates nor a crowded machine skews the shares.
//
// The last fast signal may interrupt the call in which the thread went to sleep. The JDK retries
// such calls, but other native code may not: a bare usleep() would return early. Once the JVM links
// to any such code, only the tick timers are used.
#include "difftool/heat/agent/jvmti.h"
#include "difftool/heat/agent/protocol.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

// Times are in microseconds.
enum {
    FIRST_PERIOD = 200,
    // The period doubles after each so many samples, so an hour on one processor leaves 13 MB.
    SAMPLES_PER_PERIOD = 64 * 1024,
    TICK_PERIOD = 1000, // no kernel ticks faster
    SCAN_PERIOD = 20 * 1000,
    SCAN_PERIOD_PER_THREAD = 100,
    // A thread that runs this long and is never seen inside the VM belongs to some native library.
    PATIENCE_WITH_UNKNOWN = 20 * 1000,
    MAX_THREADS = 4096,
};

enum { UNKNOWN_KIND = -1 };

// While the thread lives, only its own signal handler changes the last three fields.
typedef struct {
    pid_t id; // 0 in a free slot
    int tick_timer, fast_timer;
    atomic_int kind;
    int64_t sampled_until; // on its processor clock
    long sleeps;           // as counted at its last signal
} Thread;

static JavaVm *java_vm;
static uintptr_t vm_start, vm_end;   // libjvm's code
static char jdk_libraries[PATH_MAX]; // the folder that holds libjvm's folder
static int output, signal_number;
static atomic_bool is_coarse, has_ended;
static atomic_uint sample_count;

static pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;
static Thread threads[MAX_THREADS];
static int slots_used;

static int64_t microseconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void write_record(RecordKind kind, uintptr_t address, uint64_t amount, const char *name) {
    SampleRecord record = {.address = address,
                           .time = microseconds(CLOCK_MONOTONIC),
                           .amount = (uint32_t)amount,
                           .kind = (uint16_t)kind,
                           .name_bytes = (uint16_t)strnlen(name, PATH_MAX)};
    const struct iovec parts[] = {{&record, sizeof record}, {(void *)name, record.name_bytes}};
    // After a short write, as on a full disk, later records would be read out of step.
    if (!has_ended && writev(output, parts, 2) != (ssize_t)(sizeof record + record.name_bytes))
        has_ended = true;
}

// Timers. These are bare system calls, since before glibc 2.34 the functions are in librt.

// The signal carries the thread's slot, and which of its two timers it came from. Returns -1 on
// failure.
static int timer_make(const Thread *thread, clockid_t clock, bool is_fast) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal_number};
    event.sigev_value.sival_int = (int)(thread - threads) * 2 + is_fast;
#ifdef sigev_notify_thread_id
    event.sigev_notify_thread_id = thread->id;
#else
    event._sigev_un._tid = thread->id;
#endif
    int timer = -1;
    return syscall(SYS_timer_create, clock, &event, &timer) == 0 ? timer : -1;
}

// A delay of 0 stops the timer.
static void timer_set(int timer, int64_t delay, bool repeats) {
    struct itimerspec setting = {.it_value = {delay / 1000000, delay % 1000000 * 1000}};
    if (repeats) setting.it_interval = setting.it_value;
    syscall(SYS_timer_settime, timer, 0, &setting, NULL);
}

// What pthread_getcpuclockid() gives, for a thread that is known only by the kernel's id.
static clockid_t processor_clock(pid_t id) {
    enum { ID_SHIFT = 3, PER_THREAD = 4, SCHEDULER_TIME = 2 };
    return (clockid_t)(~(unsigned)id << ID_SHIFT | PER_THREAD | SCHEDULER_TIME);
}

// Taking a sample. All of this runs in a signal handler.

static uintptr_t program_counter(const ucontext_t *context) {
#ifdef __aarch64__
    return (uintptr_t)context->uc_mcontext.pc;
#else
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#endif
}

// JVMTI announces the application's threads. Of the others, the compilers are Java threads and the
// collector's are not. Asking may allocate thread-local storage, which is safe only when the thread
// is in the VM's code, and so not inside malloc().
static void learn_kind(Thread *thread, uintptr_t pc, int64_t unsampled) {
    if (pc >= vm_start && pc < vm_end) {
        void *jni = NULL;
        bool is_java = (*java_vm)->get_env(java_vm, &jni, JNI_1_2) == 0;
        thread->kind = is_java ? RECORD_COMPILER : RECORD_COLLECTOR;
    } else if (unsampled > PATIENCE_WITH_UNKNOWN) {
        thread->kind = RECORD_APPLICATION;
    }
}

static void take_sample(Thread *thread, bool is_fast, uintptr_t pc) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    bool has_slept = usage.ru_nvcsw != thread->sleeps;
    thread->sleeps = usage.ru_nvcsw;
    if (is_fast && has_slept) return;

    int64_t now = microseconds(CLOCK_THREAD_CPUTIME_ID);
    int64_t unsampled = now - thread->sampled_until;
    int64_t period = (int64_t)FIRST_PERIOD << (sample_count / SAMPLES_PER_PERIOD);
    if (thread->kind == UNKNOWN_KIND) learn_kind(thread, pc, unsampled);
    int kind = thread->kind;
    if (kind == UNKNOWN_KIND) return;
    if (unsampled >= period / 2) {
        write_record((RecordKind)kind, pc, (uint64_t)unsampled, "");
        thread->sampled_until = now;
        sample_count++;
    }
    // The delay varies, so that it cannot keep step with a loop.
    if (!is_coarse && kind != RECORD_COMPILER)
        timer_set(thread->fast_timer, period / 2 + now * 7919 % period, false);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)number;
    int slot = info->si_value.sival_int / 2;
    if (has_ended || info->si_code != SI_TIMER || slot < 0 || slot >= MAX_THREADS) return;
    int saved_errno = errno;
    take_sample(&threads[slot], info->si_value.sival_int % 2, program_counter(context));
    errno = saved_errno;
}

// Keeping up with threads and libraries.

// Returns NULL if there is no room for the thread. The caller holds the lock.
static Thread *watch_thread(pid_t id, int kind) {
    Thread *thread = NULL;
    for (int i = 0; i < slots_used; i++) {
        if (threads[i].id == id) return &threads[i];
        if (!threads[i].id) thread = &threads[i];
    }
    if (!thread && slots_used == MAX_THREADS) return NULL;
    if (!thread) thread = &threads[slots_used++];
    thread->id = id;
    thread->kind = kind;
    thread->sampled_until = microseconds(processor_clock(id));
    thread->fast_timer = timer_make(thread, CLOCK_MONOTONIC, true);
    thread->tick_timer = timer_make(thread, processor_clock(id), false);
    timer_set(thread->tick_timer, TICK_PERIOD, true);
    return thread;
}

// JVMTI says nothing of the collector's threads, which come and go, so the kernel is asked.
static void scan_threads(void) {
    pid_t own_id = (pid_t)syscall(SYS_gettid);
    pthread_mutex_lock(&threads_lock);
    for (Thread *thread = threads; thread < threads + slots_used; thread++) {
        if (!thread->id || syscall(SYS_tgkill, getpid(), thread->id, 0) == 0) continue;
        syscall(SYS_timer_delete, thread->tick_timer);
        syscall(SYS_timer_delete, thread->fast_timer);
        thread->id = 0;
    }
    DIR *tasks = opendir("/proc/self/task");
    for (const struct dirent *task; tasks && (task = readdir(tasks));) {
        pid_t id = (pid_t)strtol(task->d_name, NULL, 10);
        if (id && id != own_id) watch_thread(id, UNKNOWN_KIND);
    }
    if (tasks) closedir(tasks);
    pthread_mutex_unlock(&threads_lock);
}

// `context` counts the loads that have been written down, and ends the walk if there was no other.
static int write_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    unsigned long long *loads = context;
    if (library->dlpi_adds == loads[0]) return 1;
    loads[1] = library->dlpi_adds;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        write_record(RECORD_LIBRARY, start, segment->p_memsz, library->dlpi_name);
        if ((uintptr_t)(*java_vm)->get_env - start < segment->p_memsz && !vm_end) {
            vm_start = start;
            vm_end = start + segment->p_memsz;
        }
    }
    return 0;
}

static void scan_libraries(void) {
    static unsigned long long loads[2]; // before this walk, and after it
    dl_iterate_phdr(write_library, loads);
    loads[0] = loads[1];
}

static void *keep_scanning(void *unused) {
    while (!has_ended) {
        scan_libraries();
        scan_threads();
        usleep((useconds_t)(SCAN_PERIOD + SCAN_PERIOD_PER_THREAD * slots_used));
    }
    return unused;
}

// JVMTI's events.

static void stop_fast_timers(const char *cause) {
    if (atomic_exchange(&is_coarse, true)) return;
    pthread_mutex_lock(&threads_lock);
    for (int i = 0; i < slots_used; i++) {
        if (threads[i].id) timer_set(threads[i].fast_timer, 0, false);
    }
    pthread_mutex_unlock(&threads_lock);
    write_record(RECORD_COARSE, 0, 0, cause);
}

static void on_thread_start(Jvmti *jvmti, void *jni, void *java_thread) {
    (void)jvmti, (void)jni, (void)java_thread;
    pthread_mutex_lock(&threads_lock);
    Thread *thread = watch_thread((pid_t)syscall(SYS_gettid), RECORD_APPLICATION);
    if (thread) thread->kind = RECORD_APPLICATION; // a scan may have met it first
    // A thread may be over before its first tick.
    if (thread && !is_coarse) {
        struct rusage usage = {0};
        getrusage(RUSAGE_THREAD, &usage);
        thread->sleeps = usage.ru_nvcsw;
        timer_set(thread->fast_timer, FIRST_PERIOD, false);
    }
    pthread_mutex_unlock(&threads_lock);
}

// The scanning thread blocks every signal, so that none of the workload's is delivered to it.
static void on_vm_init(Jvmti *jvmti, void *jni, void *java_thread) {
    on_thread_start(jvmti, jni, java_thread);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t scanner;
    if (pthread_create(&scanner, NULL, keep_scanning, NULL) == 0) pthread_detach(scanner);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void on_vm_death(Jvmti *jvmti, void *jni) {
    (void)jvmti, (void)jni;
    has_ended = true;
}

static void on_native_method_bind(Jvmti *jvmti, void *jni, void *java_thread, void *method,
                                  void *address, void **new_address) {
    (void)jvmti, (void)jni, (void)java_thread, (void)method, (void)new_address;
    if (is_coarse || (uintptr_t)address - vm_start < vm_end - vm_start) return;
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr(address, &library)) {
        stop_fast_timers("generated native code"); // as JNA makes
    } else if (!realpath(library.dli_fname, path) ||
               strncmp(path, jdk_libraries, strlen(jdk_libraries)) != 0) {
        stop_fast_timers(library.dli_fname);
    }
}

// The foreign function API calls native code through a stub named "nep_invoker_blob", or before
// JDK 19 "invoker_blob" or "nep_invoker".
static void on_code_generated(Jvmti *jvmti, const char *name, const void *address, int32_t length) {
    (void)jvmti;
    write_record(RECORD_STUB, (uintptr_t)address, (uint64_t)length, name);
    if (strstr(name, "invoker")) stop_fast_timers("a foreign function");
}

// ".../lib/server/libjvm.so" gives ".../lib/".
static bool find_jdk_libraries(void) {
    Dl_info library;
    if (!dladdr(*java_vm, &library) || !realpath(library.dli_fname, jdk_libraries)) return false;
    char *slash = strrchr(jdk_libraries, '/');
    *slash = '\0';
    slash = strrchr(jdk_libraries, '/');
    if (slash) slash[1] = '\0';
    return slash != NULL;
}

// SIGPROF is left to the workload's own profiler. The JDK and libc use real-time signals at both
// ends of their range.
static bool take_signal(void) {
    enum { MARGIN = 8 };
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (signal_number = SIGRTMIN + MARGIN; signal_number < SIGRTMAX - MARGIN; signal_number++) {
        struct sigaction present;
        if (sigaction(signal_number, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            return sigaction(signal_number, &action, NULL) == 0;
    }
    return false;
}

static void listen_to_events(Jvmti *jvmti) {
    static const JvmtiCapabilities capabilities = {.can_generate_native_method_bind_events = 1};
    static const JvmtiCallbacks callbacks = {.vm_init = on_vm_init,
                                             .vm_death = on_vm_death,
                                             .thread_start = on_thread_start,
                                             .native_method_bind = on_native_method_bind,
                                             .dynamic_code_generated = on_code_generated};
    static const int events[] = {EVENT_VM_INIT, EVENT_VM_DEATH, EVENT_THREAD_START,
                                 EVENT_NATIVE_METHOD_BIND, EVENT_DYNAMIC_CODE_GENERATED};
    if ((*jvmti)->add_capabilities(jvmti, &capabilities) != 0 ||
        (*jvmti)->set_event_callbacks(jvmti, &callbacks, sizeof callbacks) != 0)
        return;
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        (*jvmti)->set_event_notification_mode(jvmti, JVMTI_ENABLE, events[i], NULL);
}

// NOLINTBEGIN(readability-identifier-naming): the JVM looks for this name
__attribute__((visibility("default"))) int32_t Agent_OnLoad(JavaVm *vm, const char *folder,
                                                            void *reserved);

// Any other result than 0 would stop the JVM. If the agent cannot work, there are just no samples.
int32_t Agent_OnLoad(JavaVm *vm, const char *folder, void *reserved) {
    (void)reserved;
    if (java_vm || !folder) return 0;
    java_vm = vm;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/pid%d" SAMPLES_SUFFIX, folder, (int)getpid());
    output = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    void *jvmti = NULL;
    if (output < 0 || !find_jdk_libraries() || !take_signal() ||
        (*vm)->get_env(vm, &jvmti, JVMTI_1_0) != 0)
        return 0;
    write_record(RECORD_CLOCK, (uintptr_t)microseconds(CLOCK_REALTIME), 0, "");
    scan_libraries();
    listen_to_events(jvmti);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
