// The file that the sampling agent writes for each JVM: records, each followed by its name if it
// has one. Every record is appended in one write, so the file is good however the JVM ends.
#pragma once

#include <stdint.h>

#define SAMPLES_SUFFIX ".samples" // after "pid" and the process id, as in the compile log's name

typedef enum {
    RECORD_CLOCK,   // `address` is the time of day in microseconds, which the compile log goes by
    RECORD_STUB,    // code that the VM generated, other than a method's: `amount` bytes
    RECORD_LIBRARY, // the code of a shared library, named by its path: `amount` bytes
    RECORD_COARSE,  // from here on there is one sample a kernel tick, because of the named code

    // Samples, by the kind of thread. Each stands for `amount` microseconds of processor time.
    RECORD_APPLICATION,
    RECORD_COMPILER,  // or another of the Java threads that the VM hides
    RECORD_COLLECTOR, // or the VM thread, which runs the serial collector
} RecordKind;

typedef struct {
    uint64_t address;
    int64_t time; // CLOCK_MONOTONIC, in microseconds
    uint32_t amount;
    uint16_t kind;
    uint16_t name_bytes;
} SampleRecord;
