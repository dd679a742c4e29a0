// The AVX-512 opcodes, half of which Capstone 4 lacks, and the VEX forms that it lacks: GFNI, VNNI,
// IFMA, and AES and carry-less multiplication on 256 bits (Intel SDM volume 2). Naming them here
// gives every build the same canonical code, and the same as a disassembler's text.
//
// An entry is OPCODE[/DIGIT][- or +]:NAME:OPERANDS. DIGIT is ModRM's reg field; - and + are W0 and
// W1; the name lacks its first letter, v or k. Each operand is a field and a class, or i for imm8:
//   r reg, v vvvv, m r/m
//   f full vector, h half of it, x xmm, k mask, d 32-bit and q 64-bit general register,
//   s and t memory whose index is a full or a half vector
#include "normalizer/isa/x86.h"

static const struct {
    X86Encoding encoding;
    int map, prefix;
    const char *entries;
} groups[] = {
    {X86_EVEX, 1, 0,
     "10:movups:rfmf 11:movups:mfrf 12:movhlps:rxvxmx 13-:movlps:mxrx "
     "14-:unpcklps:rfvfmf 15-:unpckhps:rfvfmf 16:movlhps:rxvxmx "
     "17-:movhps:mxrx 28-:movaps:rfmf 29-:movaps:mfrf 2b-:movntps:mxrf 2e:ucomiss:rxmx "
     "2f:comiss:rxmx 51:sqrtps:rfmf 54-:andps:rfvfmf 55-:andnps:rfvfmf 56-:orps:rfvfmf "
     "57-:xorps:rfvfmf 58:addps:rfvfmf 59:mulps:rfvfmf 5a-:cvtps2pd:rfmh 5b-:cvtdq2ps:rfmf "
     "5b+:cvtqq2ps:rhmf 5c:subps:rfvfmf 5d:minps:rfvfmf 5e:divps:rfvfmf 5f:maxps:rfvfmf "
     "78-:cvttps2udq:rfmf 78+:cvttpd2udq:rhmf 79-:cvtps2udq:rfmf 79+:cvtpd2udq:rhmf "
     "c2-:cmpps:rkvfmfi c6-:shufps:rfvfmfi "},
    {X86_EVEX, 1, 0x66,
     "10:movupd:rfmf 11:movupd:mfrf 12:movlpd:rxvxmx 13+:movlpd:mxrx 14+:unpcklpd:rfvfmf "
     "15+:unpckhpd:rfvfmf 16:movhpd:rxvxmx 17+:movhpd:mxrx 28+:movapd:rfmf 29+:movapd:mfrf "
     "2b+:movntpd:mxrf 2e:ucomisd:rxmx 2f:comisd:rxmx 51:sqrtpd:rfmf 54+:andpd:rfvfmf "
     "55+:andnpd:rfvfmf 56+:orpd:rfvfmf 57+:xorpd:rfvfmf 58:addpd:rfvfmf 59:mulpd:rfvfmf "
     "5a+:cvtpd2ps:rhmf 5b-:cvtps2dq:rfmf 5c:subpd:rfvfmf 5d:minpd:rfvfmf 5e:divpd:rfvfmf "
     "5f:maxpd:rfvfmf 60:punpcklbw:rfvfmf 61:punpcklwd:rfvfmf 62-:punpckldq:rfvfmf "
     "63:packsswb:rfvfmf 64:pcmpgtb:rkvfmf 65:pcmpgtw:rkvfmf 66-:pcmpgtd:rkvfmf "
     "67:packuswb:rfvfmf 68:punpckhbw:rfvfmf 69:punpckhwd:rfvfmf 6a-:punpckhdq:rfvfmf "
     "6b-:packssdw:rfvfmf 6c+:punpcklqdq:rfvfmf 6d+:punpckhqdq:rfvfmf 6e-:movd:rxmd 6e+:movq:rxmq "
     "6f-:movdqa32:rfmf 6f+:movdqa64:rfmf 70-:pshufd:rfmfi 71/2:psrlw:vfmfi 71/4:psraw:vfmfi "
     "71/6:psllw:vfmfi 72/0-:prord:vfmfi 72/0+:prorq:vfmfi 72/1-:prold:vfmfi 72/1+:prolq:vfmfi "
     "72/2-:psrld:vfmfi 72/4-:psrad:vfmfi 72/4+:psraq:vfmfi 72/6-:pslld:vfmfi 73/3:psrldq:vfmfi "
     "73/7:pslldq:vfmfi 73/2+:psrlq:vfmfi 73/6+:psllq:vfmfi 74:pcmpeqb:rkvfmf 75:pcmpeqw:rkvfmf "
     "76-:pcmpeqd:rkvfmf 78-:cvttps2uqq:rfmh 78+:cvttpd2uqq:rfmf 79-:cvtps2uqq:rfmh "
     "79+:cvtpd2uqq:rfmf 7a-:cvttps2qq:rfmh 7a+:cvttpd2qq:rfmf 7b-:cvtps2qq:rfmh "
     "7b+:cvtpd2qq:rfmf 7e-:movd:mdrx 7e+:movq:mqrx 7f-:movdqa32:mfrf 7f+:movdqa64:mfrf "
     "c2+:cmppd:rkvfmfi c4:pinsrw:rxvxmdi c5:pextrw:rdmxi c6+:shufpd:rfvfmfi d1:psrlw:rfvfmx "
     "d2-:psrld:rfvfmx d3+:psrlq:rfvfmx d4+:paddq:rfvfmf d5:pmullw:rfvfmf d6+:movq:mxrx "
     "d8:psubusb:rfvfmf d9:psubusw:rfvfmf da:pminub:rfvfmf db-:pandd:rfvfmf db+:pandq:rfvfmf "
     "dc:paddusb:rfvfmf dd:paddusw:rfvfmf de:pmaxub:rfvfmf df-:pandnd:rfvfmf df+:pandnq:rfvfmf "
     "e0:pavgb:rfvfmf e1:psraw:rfvfmx e2-:psrad:rfvfmx e2+:psraq:rfvfmx e3:pavgw:rfvfmf "
     "e4:pmulhuw:rfvfmf e5:pmulhw:rfvfmf e6+:cvttpd2dq:rhmf e7-:movntdq:mfrf e8:psubsb:rfvfmf "
     "e9:psubsw:rfvfmf ea:pminsw:rfvfmf eb-:pord:rfvfmf eb+:porq:rfvfmf ec:paddsb:rfvfmf "
     "ed:paddsw:rfvfmf ee:pmaxsw:rfvfmf ef-:pxord:rfvfmf ef+:pxorq:rfvfmf f1:psllw:rfvfmx "
     "f2-:pslld:rfvfmx f3+:psllq:rfvfmx f4+:pmuludq:rfvfmf f5:pmaddwd:rfvfmf f6:psadbw:rfvfmf "
     "f8:psubb:rfvfmf f9:psubw:rfvfmf fa-:psubd:rfvfmf fb+:psubq:rfvfmf fc:paddb:rfvfmf "
     "fd:paddw:rfvfmf fe-:paddd:rfvfmf "},
    {X86_EVEX, 1, 0xf3,
     "10-:movss:rxvxmx 11-:movss:mxvxrx 12-:movsldup:rfmf 16-:movshdup:rfmf 2a-:cvtsi2ss:rxvxmd "
     "2a+:cvtsi2ss:rxvxmq 2c-:cvttss2si:rdmx 2c+:cvttss2si:rqmx 2d-:cvtss2si:rdmx "
     "2d+:cvtss2si:rqmx 51-:sqrtss:rxvxmx 58-:addss:rxvxmx 59-:mulss:rxvxmx 5a-:cvtss2sd:rxvxmx "
     "5b-:cvttps2dq:rfmf 5c-:subss:rxvxmx 5d-:minss:rxvxmx 5e-:divss:rxvxmx 5f-:maxss:rxvxmx "
     "6f-:movdqu32:rfmf 6f+:movdqu64:rfmf 70:pshufhw:rfmfi 78-:cvttss2usi:rdmx "
     "78+:cvttss2usi:rqmx 79-:cvtss2usi:rdmx 79+:cvtss2usi:rqmx 7a-:cvtudq2pd:rfmh "
     "7a+:cvtuqq2pd:rfmf 7b-:cvtusi2ss:rxvxmd 7b+:cvtusi2ss:rxvxmq 7e+:movq:rxmx "
     "7f-:movdqu32:mfrf 7f+:movdqu64:mfrf c2-:cmpss:rkvxmxi e6-:cvtdq2pd:rfmh e6+:cvtqq2pd:rfmf "},
    {X86_EVEX, 1, 0xf2,
     "10+:movsd:rxvxmx 11+:movsd:mxvxrx 12+:movddup:rfmf 2a-:cvtsi2sd:rxvxmd 2a+:cvtsi2sd:rxvxmq "
     "2c-:cvttsd2si:rdmx 2c+:cvttsd2si:rqmx 2d-:cvtsd2si:rdmx 2d+:cvtsd2si:rqmx 51+:sqrtsd:rxvxmx "
     "58+:addsd:rxvxmx 59+:mulsd:rxvxmx 5a+:cvtsd2ss:rxvxmx 5c+:subsd:rxvxmx 5d+:minsd:rxvxmx "
     "5e+:divsd:rxvxmx 5f+:maxsd:rxvxmx 6f-:movdqu8:rfmf 6f+:movdqu16:rfmf 70:pshuflw:rfmfi "
     "78-:cvttsd2usi:rdmx 78+:cvttsd2usi:rqmx 79-:cvtsd2usi:rdmx 79+:cvtsd2usi:rqmx "
     "7a-:cvtudq2ps:rfmf 7a+:cvtuqq2ps:rhmf 7b-:cvtusi2sd:rxvxmd 7b+:cvtusi2sd:rxvxmq "
     "7f-:movdqu8:mfrf 7f+:movdqu16:mfrf c2+:cmpsd:rkvxmxi e6+:cvtpd2dq:rhmf "},
    {X86_EVEX, 2, 0,
     "4e-:rsqrt14ps:rfmf 4e+:rsqrt14pd:rfmf 50-:pdpbuud:rfvfmf 51-:pdpbuuds:rfvfmf "},
    {X86_EVEX, 2, 0x66,
     "00:pshufb:rfvfmf 04:pmaddubsw:rfvfmf 0b:pmulhrsw:rfvfmf 0c-:permilps:rfvfmf "
     "0d+:permilpd:rfvfmf 10+:psrlvw:rfvfmf 11+:psravw:rfvfmf 12+:psllvw:rfvfmf 13-:cvtph2ps:rfmh "
     "14-:prorvd:rfvfmf 14+:prorvq:rfvfmf 15-:prolvd:rfvfmf 15+:prolvq:rfvfmf 16-:permps:rfvfmf "
     "16+:permpd:rfvfmf 18-:broadcastss:rfmx 19-:broadcastf32x2:rfmx 19+:broadcastsd:rfmx "
     "1a-:broadcastf32x4:rfmx 1a+:broadcastf64x2:rfmx 1b-:broadcastf32x8:rfmx "
     "1b+:broadcastf64x4:rfmx 1c:pabsb:rfmf 1d:pabsw:rfmf 1e-:pabsd:rfmf 1f+:pabsq:rfmf "
     "20:pmovsxbw:rfmh 21:pmovsxbd:rfmx 22:pmovsxbq:rfmx 23:pmovsxwd:rfmh 24:pmovsxwq:rfmx "
     "25-:pmovsxdq:rfmh 26-:ptestmb:rkvfmf 26+:ptestmw:rkvfmf 27-:ptestmd:rkvfmf "
     "27+:ptestmq:rkvfmf 28+:pmuldq:rfvfmf 29+:pcmpeqq:rkvfmf 2a-:movntdqa:rfmf "
     "2b-:packusdw:rfvfmf 2c-:scalefps:rfvfmf 2c+:scalefpd:rfvfmf 2d-:scalefss:rxvxmx "
     "2d+:scalefsd:rxvxmx 30:pmovzxbw:rfmh 31:pmovzxbd:rfmx 32:pmovzxbq:rfmx 33:pmovzxwd:rfmh "
     "34:pmovzxwq:rfmx 35-:pmovzxdq:rfmh 36-:permd:rfvfmf 36+:permq:rfvfmf 37+:pcmpgtq:rkvfmf "
     "38:pminsb:rfvfmf 39-:pminsd:rfvfmf 39+:pminsq:rfvfmf 3a:pminuw:rfvfmf 3b-:pminud:rfvfmf "
     "3b+:pminuq:rfvfmf 3c:pmaxsb:rfvfmf 3d-:pmaxsd:rfvfmf 3d+:pmaxsq:rfvfmf 3e:pmaxuw:rfvfmf "
     "3f-:pmaxud:rfvfmf 3f+:pmaxuq:rfvfmf 40-:pmulld:rfvfmf 40+:pmullq:rfvfmf 42-:getexpps:rfmf "
     "42+:getexppd:rfmf 43-:getexpss:rxvxmx 43+:getexpsd:rxvxmx 44-:plzcntd:rfmf 44+:plzcntq:rfmf "
     "45-:psrlvd:rfvfmf 45+:psrlvq:rfvfmf 46-:psravd:rfvfmf 46+:psravq:rfvfmf 47-:psllvd:rfvfmf "
     "47+:psllvq:rfvfmf 4c-:rcp14ps:rfmf 4c+:rcp14pd:rfmf 4d-:rcp14ss:rxvxmx 4d+:rcp14sd:rxvxmx "
     "4e-:rsqrt14ps:rfmf 4e+:rsqrt14pd:rfmf 4f-:rsqrt14ss:rxvxmx 4f+:rsqrt14sd:rxvxmx "
     "50-:pdpbusd:rfvfmf 51-:pdpbusds:rfvfmf 52-:pdpwssd:rfvfmf 53-:pdpwssds:rfvfmf "
     "54-:popcntb:rfmf 54+:popcntw:rfmf 55-:popcntd:rfmf 55+:popcntq:rfmf 58-:pbroadcastd:rfmx "
     "59-:broadcasti32x2:rfmx 59+:pbroadcastq:rfmx 5a-:broadcasti32x4:rfmx "
     "5a+:broadcasti64x2:rfmx 5b-:broadcasti32x8:rfmx 5b+:broadcasti64x4:rfmx 62-:pexpandb:rfmf "
     "62+:pexpandw:rfmf 63-:pcompressb:mfrf 63+:pcompressw:mfrf 64-:pblendmd:rfvfmf "
     "64+:pblendmq:rfvfmf 65-:blendmps:rfvfmf 65+:blendmpd:rfvfmf 66-:pblendmb:rfvfmf "
     "66+:pblendmw:rfvfmf 70+:pshldvw:rfvfmf 71-:pshldvd:rfvfmf 71+:pshldvq:rfvfmf "
     "72+:pshrdvw:rfvfmf 73-:pshrdvd:rfvfmf 73+:pshrdvq:rfvfmf 75-:permi2b:rfvfmf "},
    {X86_EVEX, 2, 0x66, // C limits the length of a string
     "75+:permi2w:rfvfmf 76-:permi2d:rfvfmf 76+:permi2q:rfvfmf 77-:permi2ps:rfvfmf "
     "77+:permi2pd:rfvfmf 78-:pbroadcastb:rfmx 79-:pbroadcastw:rfmx 7a-:pbroadcastb:rfmd "
     "7b-:pbroadcastw:rfmd 7c-:pbroadcastd:rfmd 7c+:pbroadcastq:rfmq 7d-:permt2b:rfvfmf "
     "7d+:permt2w:rfvfmf 7e-:permt2d:rfvfmf 7e+:permt2q:rfvfmf 7f-:permt2ps:rfvfmf "
     "7f+:permt2pd:rfvfmf 83+:pmultishiftqb:rfvfmf 88-:expandps:rfmf 88+:expandpd:rfmf "
     "89-:pexpandd:rfmf 89+:pexpandq:rfmf 8a-:compressps:mfrf 8a+:compresspd:mfrf "
     "8b-:pcompressd:mfrf 8b+:pcompressq:mfrf 8d-:permb:rfvfmf 8d+:permw:rfvfmf "
     "8f:pshufbitqmb:rkvfmf 90-:pgatherdd:rfms 90+:pgatherdq:rfmt 91-:pgatherqd:rhms "
     "91+:pgatherqq:rfms 92-:gatherdps:rfms 92+:gatherdpd:rfmt 93-:gatherqps:rhms "
     "93+:gatherqpd:rfms 96-:fmaddsub132ps:rfvfmf 96+:fmaddsub132pd:rfvfmf 98-:fmadd132ps:rfvfmf "
     "98+:fmadd132pd:rfvfmf 99-:fmadd132ss:rxvxmx 99+:fmadd132sd:rxvxmx 9a-:fmsub132ps:rfvfmf "
     "9a+:fmsub132pd:rfvfmf 9b-:fmsub132ss:rxvxmx 9b+:fmsub132sd:rxvxmx 9c-:fnmadd132ps:rfvfmf "
     "9c+:fnmadd132pd:rfvfmf 9d-:fnmadd132ss:rxvxmx 9d+:fnmadd132sd:rxvxmx 9e-:fnmsub132ps:rfvfmf "
     "9e+:fnmsub132pd:rfvfmf 9f-:fnmsub132ss:rxvxmx 9f+:fnmsub132sd:rxvxmx a0-:pscatterdd:msrf "
     "a0+:pscatterdq:mtrf a1-:pscatterqd:msrh a1+:pscatterqq:msrf a2-:scatterdps:msrf "
     "a2+:scatterdpd:mtrf a3-:scatterqps:msrh a3+:scatterqpd:msrf a6-:fmaddsub213ps:rfvfmf "
     "a6+:fmaddsub213pd:rfvfmf a8-:fmadd213ps:rfvfmf a8+:fmadd213pd:rfvfmf a9-:fmadd213ss:rxvxmx "
     "a9+:fmadd213sd:rxvxmx aa-:fmsub213ps:rfvfmf aa+:fmsub213pd:rfvfmf ab-:fmsub213ss:rxvxmx "
     "ab+:fmsub213sd:rxvxmx ac-:fnmadd213ps:rfvfmf ac+:fnmadd213pd:rfvfmf ad-:fnmadd213ss:rxvxmx "
     "ad+:fnmadd213sd:rxvxmx ae-:fnmsub213ps:rfvfmf ae+:fnmsub213pd:rfvfmf af-:fnmsub213ss:rxvxmx "
     "af+:fnmsub213sd:rxvxmx b4+:pmadd52luq:rfvfmf b5+:pmadd52huq:rfvfmf b6-:fmaddsub231ps:rfvfmf "
     "b6+:fmaddsub231pd:rfvfmf b8-:fmadd231ps:rfvfmf b8+:fmadd231pd:rfvfmf b9-:fmadd231ss:rxvxmx "
     "b9+:fmadd231sd:rxvxmx ba-:fmsub231ps:rfvfmf ba+:fmsub231pd:rfvfmf bb-:fmsub231ss:rxvxmx "
     "bb+:fmsub231sd:rxvxmx bc-:fnmadd231ps:rfvfmf bc+:fnmadd231pd:rfvfmf bd-:fnmadd231ss:rxvxmx "
     "bd+:fnmadd231sd:rxvxmx be-:fnmsub231ps:rfvfmf be+:fnmsub231pd:rfvfmf bf-:fnmsub231ss:rxvxmx "
     "bf+:fnmsub231sd:rxvxmx c4-:pconflictd:rfmf c4+:pconflictq:rfmf cf-:gf2p8mulb:rfvfmf "
     "dc:aesenc:rfvfmf dd:aesenclast:rfvfmf de:aesdec:rfvfmf df:aesdeclast:rfvfmf "},
    {X86_EVEX, 2, 0xf3,
     "10-:pmovuswb:mhrf 11-:pmovusdb:mxrf 12-:pmovusqb:mxrf 13-:pmovusdw:mhrf 14-:pmovusqw:mxrf "
     "15-:pmovusqd:mhrf 20-:pmovswb:mhrf 21-:pmovsdb:mxrf 22-:pmovsqb:mxrf 23-:pmovsdw:mhrf "
     "24-:pmovsqw:mxrf 25-:pmovsqd:mhrf 26-:ptestnmb:rkvfmf 26+:ptestnmw:rkvfmf "
     "27-:ptestnmd:rkvfmf 27+:ptestnmq:rkvfmf 28-:pmovm2b:rfmk 28+:pmovm2w:rfmk 29-:pmovb2m:rkmf "
     "29+:pmovw2m:rkmf 2a+:pbroadcastmb2q:rfmk 30-:pmovwb:mhrf 31-:pmovdb:mxrf 32-:pmovqb:mxrf "
     "33-:pmovdw:mhrf 34-:pmovqw:mxrf 35-:pmovqd:mhrf 38-:pmovm2d:rfmk 38+:pmovm2q:rfmk "
     "39-:pmovd2m:rkmf 39+:pmovq2m:rkmf 3a-:pbroadcastmw2d:rfmk 4e-:rsqrt14ps:rfmf "
     "4e+:rsqrt14pd:rfmf 50-:pdpbsud:rfvfmf 51-:pdpbsuds:rfvfmf 52-:dpbf16ps:rfvfmf "
     "72-:cvtneps2bf16:rhmf "},
    {X86_EVEX, 2, 0xf2,
     "4e-:rsqrt14ps:rfmf 4e+:rsqrt14pd:rfmf 50-:pdpbssd:rfvfmf 51-:pdpbssds:rfvfmf "
     "72-:cvtne2ps2bf16:rfvfmf "},
    {X86_EVEX, 3, 0,
     "08-:rndscaleph:rfmfi 0a-:rndscalesh:rxvxmxi 26-:getmantph:rfmfi 27-:getmantsh:rxvxmxi "
     "42-:dbpsadbw:rfvfmfi 56-:reduceph:rfmfi 57-:reducesh:rxvxmxi 66-:fpclassph:rkmfi "
     "67-:fpclasssh:rkmxi 70+:pshldw:rfvfmfi 72+:pshrdw:rfvfmfi c2-:cmpph:rkvfmfi "},
    {X86_EVEX, 3, 0x66,
     "00+:permq:rfmfi 01+:permpd:rfmfi 03-:alignd:rfvfmfi 03+:alignq:rfvfmfi 04-:permilps:rfmfi "
     "05+:permilpd:rfmfi 08-:rndscaleps:rfmfi 09+:rndscalepd:rfmfi 0a-:rndscaless:rxvxmxi "
     "0b+:rndscalesd:rxvxmxi 0f:palignr:rfvfmfi 14:pextrb:mdrxi 15:pextrw:mdrxi 16-:pextrd:mdrxi "
     "16+:pextrq:mqrxi 17:extractps:mdrxi 18-:insertf32x4:rfvfmxi 18+:insertf64x2:rfvfmxi "
     "19-:extractf32x4:mxrfi 19+:extractf64x2:mxrfi 1a-:insertf32x8:rfvfmhi "
     "1a+:insertf64x4:rfvfmhi 1b-:extractf32x8:mhrfi 1b+:extractf64x4:mhrfi 1d-:cvtps2ph:mhrfi "
     "1e-:pcmpud:rkvfmfi 1e+:pcmpuq:rkvfmfi 1f-:pcmpd:rkvfmfi 1f+:pcmpq:rkvfmfi 20:pinsrb:rxvxmdi "
     "21-:insertps:rxvxmxi 22-:pinsrd:rxvxmdi 22+:pinsrq:rxvxmqi 23-:shuff32x4:rfvfmfi "
     "23+:shuff64x2:rfvfmfi 25-:pternlogd:rfvfmfi 25+:pternlogq:rfvfmfi 26-:getmantps:rfmfi "
     "26+:getmantpd:rfmfi 27-:getmantss:rxvxmxi 27+:getmantsd:rxvxmxi 38-:inserti32x4:rfvfmxi "
     "38+:inserti64x2:rfvfmxi 39-:extracti32x4:mxrfi 39+:extracti64x2:mxrfi "
     "3a-:inserti32x8:rfvfmhi 3a+:inserti64x4:rfvfmhi 3b-:extracti32x8:mhrfi "
     "3b+:extracti64x4:mhrfi 3e-:pcmpub:rkvfmfi 3e+:pcmpuw:rkvfmfi 3f-:pcmpb:rkvfmfi "
     "3f+:pcmpw:rkvfmfi 42-:dbpsadbw:rfvfmfi 43-:shufi32x4:rfvfmfi 43+:shufi64x2:rfvfmfi "
     "44:pclmulqdq:rfvfmfi 50-:rangeps:rfvfmfi 50+:rangepd:rfvfmfi 51-:rangess:rxvxmxi "
     "51+:rangesd:rxvxmxi 54-:fixupimmps:rfvfmfi 54+:fixupimmpd:rfvfmfi 55-:fixupimmss:rxvxmxi "
     "55+:fixupimmsd:rxvxmxi 56-:reduceps:rfmfi 56+:reducepd:rfmfi 57-:reducess:rxvxmxi "
     "57+:reducesd:rxvxmxi 66-:fpclassps:rkmfi 66+:fpclasspd:rkmfi 67-:fpclassss:rkmxi "
     "67+:fpclasssd:rkmxi 70+:pshldw:rfvfmfi 71-:pshldd:rfvfmfi 71+:pshldq:rfvfmfi "
     "72+:pshrdw:rfvfmfi 73-:pshrdd:rfvfmfi 73+:pshrdq:rfvfmfi ce+:gf2p8affineqb:rfvfmfi "
     "cf+:gf2p8affineinvqb:rfvfmfi "},
    {X86_EVEX, 3, 0xf3,
     "42-:dbpsadbw:rfvfmfi 70+:pshldw:rfvfmfi 72+:pshrdw:rfvfmfi c2-:cmpsh:rkvxmxi "},
    {X86_EVEX, 3, 0xf2, "42-:dbpsadbw:rfvfmfi 70+:pshldw:rfvfmfi 72+:pshrdw:rfvfmfi "},
    {X86_EVEX, 5, 0,
     "1d-:cvtss2sh:rxvxmx 2e-:ucomish:rxmx 2f-:comish:rxmx 51-:sqrtph:rfmf 58-:addph:rfvfmf "
     "59-:mulph:rfvfmf 5a-:cvtph2pd:rfmx 5b-:cvtdq2ph:rhmf 5b+:cvtqq2ph:rxmf 5c-:subph:rfvfmf "
     "5d-:minph:rfvfmf 5e-:divph:rfvfmf 5f-:maxph:rfvfmf 78-:cvttph2udq:rfmh 79-:cvtph2udq:rfmh "
     "7c-:cvttph2uw:rfmf 7d-:cvtph2uw:rfmf "},
    {X86_EVEX, 5, 0x66,
     "1d-:cvtps2phx:rhmf 5a+:cvtpd2ph:rxmf 5b-:cvtph2dq:rfmh 6e:movw:rxmd 78-:cvttph2uqq:rfmx "
     "79-:cvtph2uqq:rfmx 7a-:cvttph2qq:rfmx 7b-:cvtph2qq:rfmx 7c-:cvttph2w:rfmf 7d-:cvtph2w:rfmf "
     "7e:movw:mdrx "},
    {X86_EVEX, 5, 0xf3,
     "10-:movsh:rxvxmx 11-:movsh:mxvxrx 2a-:cvtsi2sh:rxvxmd 2a+:cvtsi2sh:rxvxmq "
     "2c-:cvttsh2si:rdmx 2c+:cvttsh2si:rqmx 2d-:cvtsh2si:rdmx 2d+:cvtsh2si:rqmx 51-:sqrtsh:rxvxmx "
     "58-:addsh:rxvxmx 59-:mulsh:rxvxmx 5a-:cvtsh2sd:rxvxmx 5b-:cvttph2dq:rfmh 5c-:subsh:rxvxmx "
     "5d-:minsh:rxvxmx 5e-:divsh:rxvxmx 5f-:maxsh:rxvxmx 78-:cvttsh2usi:rdmx 78+:cvttsh2usi:rqmx "
     "79-:cvtsh2usi:rdmx 79+:cvtsh2usi:rqmx 7b-:cvtusi2sh:rxvxmd 7b+:cvtusi2sh:rxvxmq "
     "7d-:cvtw2ph:rfmf "},
    {X86_EVEX, 5, 0xf2,
     "5a+:cvtsd2sh:rxvxmx 7a-:cvtudq2ph:rhmf 7a+:cvtuqq2ph:rxmf 7d-:cvtuw2ph:rfmf "},
    {X86_EVEX, 6, 0, "13-:cvtsh2ss:rxvxmx "},
    {X86_EVEX, 6, 0x66,
     "13-:cvtph2psx:rfmh 2c-:scalefph:rfvfmf 2d-:scalefsh:rxvxmx 42-:getexpph:rfmf "
     "43-:getexpsh:rxvxmx 4c-:rcpph:rfmf 4d-:rcpsh:rxvxmx 4e-:rsqrtph:rfmf 4f-:rsqrtsh:rxvxmx "
     "96-:fmaddsub132ph:rfvfmf 98-:fmadd132ph:rfvfmf 99-:fmadd132sh:rxvxmx 9a-:fmsub132ph:rfvfmf "
     "9b-:fmsub132sh:rxvxmx 9c-:fnmadd132ph:rfvfmf 9d-:fnmadd132sh:rxvxmx 9e-:fnmsub132ph:rfvfmf "
     "9f-:fnmsub132sh:rxvxmx a6-:fmaddsub213ph:rfvfmf a8-:fmadd213ph:rfvfmf a9-:fmadd213sh:rxvxmx "
     "aa-:fmsub213ph:rfvfmf ab-:fmsub213sh:rxvxmx ac-:fnmadd213ph:rfvfmf ad-:fnmadd213sh:rxvxmx "
     "ae-:fnmsub213ph:rfvfmf af-:fnmsub213sh:rxvxmx b6-:fmaddsub231ph:rfvfmf "
     "b8-:fmadd231ph:rfvfmf b9-:fmadd231sh:rxvxmx ba-:fmsub231ph:rfvfmf bb-:fmsub231sh:rxvxmx "
     "bc-:fnmadd231ph:rfvfmf bd-:fnmadd231sh:rxvxmx be-:fnmsub231ph:rfvfmf "
     "bf-:fnmsub231sh:rxvxmx "},
    {X86_VEX, 1, 0,
     "41-:andw:rkvkmk 41+:andq:rkvkmk 42-:andnw:rkvkmk 42+:andnq:rkvkmk 44-:notw:rkmk "
     "44+:notq:rkmk 45-:orw:rkvkmk 45+:orq:rkvkmk 46-:xnorw:rkvkmk 46+:xnorq:rkvkmk "
     "47-:xorw:rkvkmk 47+:xorq:rkvkmk 4a-:addw:rkvkmk 4a+:addq:rkvkmk 4b-:unpckwd:rkvkmk "
     "4b+:unpckdq:rkvkmk 90-:movw:rkmk 90+:movq:rkmk 91-:movw:mxrk 91+:movq:mxrk 92-:movw:rkmd "
     "93-:movw:rdmk 98-:ortestw:rkmk 98+:ortestq:rkmk 99-:testw:rkmk 99+:testq:rkmk "},
    {X86_VEX, 1, 0x66,
     "41-:andb:rkvkmk 41+:andd:rkvkmk 42-:andnb:rkvkmk 42+:andnd:rkvkmk 44-:notb:rkmk "
     "44+:notd:rkmk 45-:orb:rkvkmk 45+:ord:rkvkmk 46-:xnorb:rkvkmk 46+:xnord:rkvkmk "
     "47-:xorb:rkvkmk 47+:xord:rkvkmk 4a-:addb:rkvkmk 4a+:addd:rkvkmk 4b-:unpckbw:rkvkmk "
     "90-:movb:rkmk 90+:movd:rkmk 91-:movb:mxrk 91+:movd:mxrk 92-:movb:rkmd 93-:movb:rdmk "
     "98-:ortestb:rkmk 98+:ortestd:rkmk 99-:testb:rkmk 99+:testd:rkmk "},
    {X86_VEX, 1, 0xf2, "92-:movd:rkmd 92+:movq:rkmq 93-:movd:rdmk 93+:movq:rqmk "},
    {X86_VEX, 2, 0x66,
     "50-:pdpbusd:rfvfmf 51-:pdpbusds:rfvfmf 52-:pdpwssd:rfvfmf 53-:pdpwssds:rfvfmf "
     "5a-:broadcasti128:rfmx b4+:pmadd52luq:rfvfmf b5+:pmadd52huq:rfvfmf cf-:gf2p8mulb:rfvfmf "
     "dc:aesenc:rfvfmf dd:aesenclast:rfvfmf de:aesdec:rfvfmf df:aesdeclast:rfvfmf "},
    {X86_VEX, 3, 0x66,
     "30-:shiftrb:rkmki 30+:shiftrw:rkmki 31-:shiftrd:rkmki 31+:shiftrq:rkmki 32-:shiftlb:rkmki "
     "32+:shiftlw:rkmki 33-:shiftld:rkmki 33+:shiftlq:rkmki 44:pclmulqdq:rfvfmfi "
     "ce+:gf2p8affineqb:rfvfmfi cf+:gf2p8affineinvqb:rfvfmfi "},
};

static const char *match_entry(const char *entry, const X86Shape *shape) {
    if (hex_digit(entry[0]) * 16 + hex_digit(entry[1]) != shape->opcode) return NULL;
    const char *at = entry + 2;
    if (*at == '/' && at[1] - '0' != (shape->reg & 7)) return NULL;
    at += *at == '/' ? 2 : 0;
    return *at == "+-"[shape->wide] ? NULL : strchr(at, ':') + 1;
}

const char *x86_avx512_entry(const X86Shape *shape) {
    for (int i = 0; i < COUNT_OF(groups); i++) {
        if (groups[i].encoding != shape->encoding || groups[i].map != shape->map ||
            groups[i].prefix != shape->prefix)
            continue;
        for (const char *entry = groups[i].entries; *entry; entry = strchr(entry, ' ') + 1) {
            const char *found = match_entry(entry, shape);
            if (found) return found;
        }
    }
    return NULL;
}
