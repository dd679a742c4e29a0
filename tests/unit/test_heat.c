#include "difftool/heat/attribution.h"
#include "difftool/os/files.h"
#include "tests/unit/assemble.h"

// In microseconds.
#define SECOND 1000000LL
enum { WEIGHT = 200 };

static void add_range(Recording *recording, CodeRange range) {
    if (range.kind == PLACE_C2 || range.kind == PLACE_C1) range.signature = "()V";
    vec_push(test_arena, recording->ranges, range);
}

static void add_samples(Recording *recording, int count, RecordKind thread, uint64_t address,
                        int64_t time) {
    for (int i = 0; i < count; i++)
        vec_push(test_arena, recording->samples,
                 (SampleRecord){address, time, WEIGHT, (uint16_t)thread});
}

static Hits hits_in(const Recording *recording, Period period) {
    Hits hits = {0};
    hits_add(test_arena, &hits, recording, period);
    return hits;
}

// "K::a 75, the interpreter 25"
static const char *shares_in(const Recording *recording, Period period) {
    Hits hits = hits_in(recording, period);
    Heat heat = heat_of_hits(test_arena, &hits);
    Strings shares = {0};
    vec_each (place, heat.places)
        vec_push(test_arena, shares,
                 arena_format(test_arena, "%s %.0f", place_title(test_arena, place), place->share));
    return strings_join(test_arena, &shares, ", ");
}

TEST(a_sample_belongs_to_the_code_that_was_there_at_the_time) {
    Recording recording = {0};
    add_range(&recording, (CodeRange){0x1000, 0x100, 1 * SECOND, PLACE_C1, "K::freed"});
    add_range(&recording, (CodeRange){0x1080, 0x100, 3 * SECOND, PLACE_C2, "K::later"});
    add_samples(&recording, 1, RECORD_APPLICATION, 0x10a0, 2 * SECOND);
    add_samples(&recording, 3, RECORD_APPLICATION, 0x10a0, 4 * SECOND);
    ck_assert_str_eq(shares_in(&recording, (Period){0}), "K::later 75, K::freed in C1 code 25");
    ck_assert_str_eq(shares_in(&recording, (Period){1.5, 2.5}), "K::freed in C1 code 100");
    ck_assert_str_eq(shares_in(&recording, (Period){3.5, 5}), "K::later 100");
}

TEST(samples_count_by_their_processor_time_and_a_method_by_all_its_bodies) {
    Recording recording = {0};
    add_range(&recording, (CodeRange){0x1000, 0x100, 0, PLACE_C2, "K::twice", .compile_id = 1});
    add_range(&recording, (CodeRange){0x2000, 0x100, 0, PLACE_C2, "K::twice", .compile_id = 2});
    add_range(&recording, (CodeRange){0x3000, 0x100, 0, PLACE_INTERPRETER});
    add_samples(&recording, 1, RECORD_APPLICATION, 0x1000, SECOND);
    add_samples(&recording, 1, RECORD_APPLICATION, 0x20ff, SECOND);
    add_samples(&recording, 1, RECORD_APPLICATION, 0x3010, SECOND);
    vec_last(recording.samples).amount = 8 * WEIGHT;
    ck_assert_str_eq(shares_in(&recording, (Period){0}), "the interpreter 80, K::twice 20");
}

TEST(the_thread_tells_the_collector_from_the_runtime_and_the_compilers_are_left_out) {
    Recording recording = {0};
    add_range(&recording, (CodeRange){0x100000, 0x100000, 2 * SECOND, PLACE_VM}); // noticed late
    add_samples(&recording, 5, RECORD_COLLECTOR, 0x180000, SECOND);
    add_samples(&recording, 3, RECORD_APPLICATION, 0x180000, SECOND);
    add_samples(&recording, 2, RECORD_APPLICATION, 0x200000, SECOND);
    add_samples(&recording, 50, RECORD_COMPILER, 0x180000, SECOND);
    ck_assert_str_eq(shares_in(&recording, (Period){0}),
                     "the garbage collector 50, the VM's runtime 30, other native code 20");
}

// xor eax, eax; top: idiv ecx; add eax, edx; cmp eax, esi; jl top; ret
static Body *division_loop(void) {
    Body *body = assemble("31c0\ntop:\nf7f9\n01d0\n39f0\n7c top\nc3");
    body->name = "K::main";
    body->signature = "()V";
    body->compile_id = 2;
    return body;
}

static Snapshot *sampled(Body *body, bool chosen, Body *other, const Recording *recording) {
    Snapshot *snapshot = NEW(test_arena, Snapshot);
    if (other) vec_push(test_arena, snapshot->entries, (Entry){other, .chosen = true});
    vec_push(test_arena, snapshot->entries, (Entry){body, chosen});
    Hits hits = hits_in(recording, (Period){0});
    snapshot->heat = heat_of_hits(test_arena, &hits);
    snapshot_add_hits(test_arena, snapshot, &hits);
    return snapshot;
}

static Recording recording_of(const Body *body) {
    Recording recording = {0};
    add_range(&recording, (CodeRange){body->address - 16, 0x100, 2 * SECOND, PLACE_C2, body->name,
                                      .compile_id = body->compile_id});
    return recording;
}

TEST(the_instruction_before_a_sample_takes_the_blame_within_its_block) {
    Body *body = division_loop();
    Recording recording = recording_of(body);
    // An earlier compilation lay at the same address, and its samples fit no instruction of this.
    add_range(&recording,
              (CodeRange){body->address - 16, 0x100, 0, PLACE_C2, body->name, .compile_id = 1});
    add_samples(&recording, 2, RECORD_APPLICATION, body->address + 6, SECOND);
    add_samples(&recording, 7, RECORD_APPLICATION, body->address + 4, 3 * SECOND); // at the add
    add_samples(&recording, 1, RECORD_APPLICATION, body->address + 2, 3 * SECOND); // at the top
    Snapshot *snapshot = sampled(body, true, NULL, &recording);

    const Method *method = analysed(body);
    ck_assert_double_eq_tol(method->graph.insns.items[1].note.heat, 80, 0.01);
    ck_assert_double_eq_tol(method_heat(method, NULL), 80, 0.01);
    ck_assert_double_eq_tol(method_heat(method, &method->loops.items[0]), 80, 0.01);
    ck_assert_double_eq_tol(snapshot->heat.places.items[0].share, 100, 0.01);
    ck_assert(snapshot->heat.places.items[0].is_gated);
}

TEST(a_sample_that_points_at_a_division_stays_there) {
    Body *body = assemble("99\nf7f9\nc3"); // cdq; idiv ecx; ret
    body->signature = "()V";
    Recording recording = recording_of(body);
    add_samples(&recording, 1, RECORD_APPLICATION, body->address + 1, 3 * SECOND);
    sampled(body, true, NULL, &recording);
    ck_assert_double_eq_tol(analysed(body)->graph.insns.items[1].note.heat, 100, 0.01);
}

TEST(an_inlined_copy_of_a_chosen_method_counts_as_gated) {
    for (int is_inlined = 0; is_inlined < 2; is_inlined++) {
        Body *host = division_loop(), *kernel = division_loop();
        kernel->name = "K::kernel";
        const Site *site = body_site(test_arena, host, host->name, 5, 20, NULL);
        if (is_inlined) {
            vec_push(test_arena, host->decisions, (Decision){DECISION_INLINED, site, kernel->name});
            site = body_site(test_arena, host, kernel->name, 0, 3, site);
        }
        vec_push(test_arena, host->notes, (Note){host->address + 2, site});
        Recording recording = recording_of(host);
        add_samples(&recording, 1, RECORD_APPLICATION, host->address + 4, 3 * SECOND);
        const Place *place = sampled(host, false, kernel, &recording)->heat.places.items;
        ck_assert_int_eq(place->is_gated, is_inlined);
        ck_assert_pstr_eq(place->hosts, is_inlined ? "K::kernel" : NULL);
    }
}

TEST_EACH(a_sample_at_every_byte_changes_no_analysis, FIXTURE_COUNT) {
    Snapshot *snapshot = fixture_snapshot(row);
    Recording recording = {0};
    Methods before = {0};
    vec_each (entry, snapshot->entries) {
        const Body *body = entry->body;
        vec_push(test_arena, before, analysed(editable_copy(body)));
        vec_push(test_arena, recording.ranges,
                 (CodeRange){body->address, body_size(body), 0, PLACE_C2, body->name,
                             body->signature, body->compile_id});
        for (uint64_t offset = 0; offset < body_size(body); offset++)
            add_samples(&recording, 1, RECORD_APPLICATION, body->address + offset, SECOND);
    }
    Hits hits = hits_in(&recording, (Period){0});
    snapshot->heat = heat_of_hits(test_arena, &hits);
    snapshot_add_hits(test_arena, snapshot, &hits);

    double total = 0;
    for (int i = 0; i < before.count; i++) {
        const Method *after = analysed(snapshot->entries.items[i].body);
        assert_same_fingerprints(after, before.items[i]);
        assert_same_facts(after, before.items[i]);
        total += method_heat(after, NULL);
    }
    ck_assert_double_eq_tol(total, 100, 0.01);
}

static void add_record(Text *file, SampleRecord record, const char *name) {
    record.name_bytes = (uint16_t)strlen(name);
    text_add_bytes(file, (const char *)&record, sizeof record);
    text_add(file, name);
}

TEST(the_files_of_a_killed_jvm_are_read_as_far_as_they_go) {
    // At 5 s on the agent's clock it was 1000 s by the time of day, and the log began then.
    Text samples = text_new(test_arena);
    add_record(&samples, (SampleRecord){1000ULL * SECOND, 5 * SECOND, 0, RECORD_CLOCK}, "");
    add_record(&samples, (SampleRecord){0x9000, 0, 64, RECORD_STUB}, "C2 Runtime new_array");
    add_record(&samples, (SampleRecord){0xa000, 0, 64, RECORD_LIBRARY}, "/usr/lib/libz.so.1");
    const SampleRecord taken[] = {{0x1010, 6 * SECOND, 400},
                                  {0x1010, 8 * SECOND, 300},
                                  {0x9010, 8 * SECOND, 200},
                                  {0xa010, 8 * SECOND, 100}};
    for (int i = 0; i < COUNT_OF(taken); i++)
        add_record(
            &samples,
            (SampleRecord){taken[i].address, taken[i].time, taken[i].amount, RECORD_APPLICATION},
            "");
    text_add(&samples, "half");
    const char *log = "<hotspot_log version='160 1' process='7' time_ms='1000000'>\n<tty>\n"
                      "<nmethod compile_id='1' compiler='c1' size='64' address='0x1000' "
                      "method='a/K f ()V' stamp='0.500'/>\n"
                      "  0x1000: bytes:c3<writer thread='8'/>\n"
                      "<nmethod compile_id='2' compiler='C2' size='64' "
                      "address='0x1000' method='a/K g ()V' stamp='2,500'/>\n"
                      "<nmethod compile_id='3' compiler='c2' si";

    const char *folder = scratch_make(test_arena, test_error);
    const char *paths[] = {path_join(test_arena, folder, "s"), path_join(test_arena, folder, "l")};
    Recording recording;
    bool succeeded =
        file_create(paths[0], samples.data, (size_t)samples.length, false, test_error) &&
        file_create(paths[1], log, strlen(log), false, test_error) &&
        recording_read(test_arena, paths[0], paths[1], &recording, test_error);
    scratch_remove(folder);
    assert_succeeds(succeeded);
    ck_assert_str_eq(
        shares_in(&recording, (Period){0}),
        "K::f in C1 code 40, K::g 30, the stub new_array 20, native code in libz.so.1 10");
}

TEST(a_tenth_outside_gated_code_gets_a_note) {
    Place places[] = {{PLACE_C2, "a.K::kernel", "()V", 60, .is_gated = true},
                      {PLACE_HARNESS, .share = 30},
                      {PLACE_C2, "a.Lib::parse", "()V", 7},
                      {PLACE_COLLECTOR, .share = 2.6},
                      {PLACE_INTERPRETER, .share = 0.5}};
    Heat heat = {.places = {places, COUNT_OF(places)}};
    ck_assert_str_eq(heat_ungated_note(test_arena, &heat),
                     "10% of the time is in code that is not gated: Lib::parse (7%), the garbage "
                     "collector (3%). To gate it, add a.Lib::parse to `methods`");
    heat.places.count--;
    ck_assert_ptr_null(heat_ungated_note(test_arena, &heat));
}
