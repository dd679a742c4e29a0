#include "tests/unit/assemble.h"

#include "normalizer/flow/dataflow.h"

static const Dataflow *flow_of(const Body *body) { return method_dataflow(analysed(body)); }

static const Value *read_by(const Dataflow *flow, int insn, int operand, Via via) {
    return dataflow_read(flow, &flow->graph->insns.items[insn], operand, via);
}

TEST(a_value_that_is_spilled_around_a_loop_stays_one_value) {
    Body *body = assemble("4883ec28   ; 0  sub rsp, 40\n"
                          "31c9       ; 1  xor ecx, ecx\n"
                          "890c24     ; 2  mov [rsp], ecx\n"
                          "top:\n"
                          "c4e1f96ec2 ; 3  vmovq xmm0, rdx\n"
                          "8b548a10   ; 4  mov edx, [rdx+rcx*4+16]\n"
                          "c4e1f97ec2 ; 5  vmovq rdx, xmm0\n"
                          "8b0c24     ; 6  mov ecx, [rsp]\n"
                          "ffc1       ; 7  inc ecx\n"
                          "890c24     ; 8  mov [rsp], ecx\n"
                          "39f1       ; 9  cmp ecx, esi\n"
                          "7c top     ; 10\n"
                          "89c8       ; 11 mov eax, ecx\n"
                          "c3         ; 12");
    body->signature = "(ID[I)I";
    const Dataflow *flow = flow_of(body);
    const Value *array = read_by(flow, 4, 1, VIA_BASE), *counter = read_by(flow, 4, 1, VIA_INDEX);
    ck_assert(array->kind == VALUE_INCOMING && array->argument == 3);
    ck_assert_int_eq(read_by(flow, 9, 1, VIA_OPERAND)->argument, 1);
    ck_assert(flow->phis[1].count == 1 && flow->phis[1].items[0] == counter);
    ck_assert_ptr_eq(read_by(flow, 7, 0, VIA_OPERAND), counter);
    const Insn *insns = flow->graph->insns.items;
    ck_assert(counter->inputs[0]->insn == insns + 1 && counter->inputs[1]->insn == insns + 7);
    ck_assert_ptr_eq(read_by(flow, 10, -1, VIA_FLAGS)->insn, insns + 9);
    ck_assert_ptr_eq(read_by(flow, 12, -1, VIA_IMPLICIT), dataflow_result(flow, insns + 7));
}

TEST(slots_are_followed_while_the_stack_pointer_moves) {
    Body *body = assemble("55         ; push rbp\n"
                          "4883ec20   ; sub rsp, 32\n"
                          "ff742430   ; push [rsp+48]\n"
                          "8f442408   ; pop [rsp+8]\n"
                          "4803442408 ; add rax, [rsp+8]\n"
                          "c3");
    body->signature = "(JJJJJLjava/lang/String;J)V";
    ck_assert_int_eq(read_by(flow_of(body), 4, 1, VIA_OPERAND)->argument, 7);
}

// In real code, whatever a hot instruction reads is an argument or was computed.
TEST_EACH(compiled_code_reads_nothing_that_is_undefined, FIXTURE_COUNT) {
    Listing listing = fixture_listing(row);
    int arguments = 0;
    vec_each (body, listing.bodies) {
        if (!body_is_c2(*body) || (*body)->osr) continue;
        const Dataflow *flow = flow_of(*body);
        vec_each (insn, flow->graph->insns) {
            int block = flow->graph->block_of[insn - flow->graph->insns.items];
            // The inline cache's check and the stack bang, which stores whatever is at hand.
            if (!block || operand_is_slot(&insn->operands[0]) || dataflow_at(flow, insn)->is_copy)
                continue;
            flow_each_read (use, dataflow_at(flow, insn)) {
                if (use->value->kind != VALUE_INCOMING || insn->op == OP_COMPARE) continue;
                ck_assert_msg(use->value->argument != NONE, "%s: %s", (*body)->name,
                              insn->mnemonic);
                arguments++;
            }
        }
    }
    ck_assert_int_gt(arguments, 20);
}
