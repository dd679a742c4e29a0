// The few parts of JVMTI that the agent uses, so that building jitgate needs no JDK. The numbers
// are the specification's, and have not changed since version 1.0.
#pragma once

#include <stdint.h>

enum { JNI_1_2 = 0x00010002, JVMTI_1_0 = 0x30010000, JVMTI_ENABLE = 1 };

typedef const struct JavaVmFunctions *JavaVm;
struct JavaVmFunctions {
    void *others[6];
    int32_t (*get_env)(JavaVm *vm, void **env, int32_t version);
};

enum {
    EVENT_VM_INIT = 50,
    EVENT_VM_DEATH = 51,
    EVENT_THREAD_START = 52,
    EVENT_NATIVE_METHOD_BIND = 67,
    EVENT_DYNAMIC_CODE_GENERATED = 70,
};

typedef const struct JvmtiFunctions *Jvmti;

// In the order of the events' numbers.
typedef struct {
    void (*vm_init)(Jvmti *jvmti, void *jni, void *thread);
    void (*vm_death)(Jvmti *jvmti, void *jni);
    void (*thread_start)(Jvmti *jvmti, void *jni, void *thread);
    void *events_53_to_66[14];
    void (*native_method_bind)(Jvmti *jvmti, void *jni, void *thread, void *method, void *address,
                               void **new_address);
    void *events_68_to_69[2];
    void (*dynamic_code_generated)(Jvmti *jvmti, const char *name, const void *address,
                                   int32_t length);
} JvmtiCallbacks;

typedef struct {
    unsigned : 30;
    unsigned can_generate_native_method_bind_events : 1;
    unsigned others[3];
} JvmtiCapabilities;

// Each returns 0 on success.
struct JvmtiFunctions {
    void *function_1;
    int (*set_event_notification_mode)(Jvmti *jvmti, int mode, int event, void *thread, ...);
    void *functions_3_to_121[119];
    int (*set_event_callbacks)(Jvmti *jvmti, const JvmtiCallbacks *callbacks, int32_t size);
    void *functions_123_to_141[19];
    int (*add_capabilities)(Jvmti *jvmti, const JvmtiCapabilities *capabilities);
};
