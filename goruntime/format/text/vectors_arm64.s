#include "go_asm.h"
#include "textflag.h"

// BITS gives a mask a bit for each byte of V4 to V7. It needs V20, whose bytes have their bit.
#define BITS(mask) \
	VAND  V20.B16, V4.B16, V4.B16 \
	VAND  V20.B16, V5.B16, V5.B16 \
	VAND  V20.B16, V6.B16, V6.B16 \
	VAND  V20.B16, V7.B16, V7.B16 \
	VADDP V5.B16, V4.B16, V4.B16  \
	VADDP V7.B16, V6.B16, V6.B16  \
	VADDP V6.B16, V4.B16, V4.B16  \
	VADDP V4.B16, V4.B16, V4.B16  \
	VMOV  V4.D[0], mask

// EQUAL marks in V4 to V7 the bytes of V0 to V3 that are those of a vector.
#define EQUAL(spread) \
	VCMEQ spread, V0.B16, V4.B16 \
	VCMEQ spread, V1.B16, V5.B16 \
	VCMEQ spread, V2.B16, V6.B16 \
	VCMEQ spread, V3.B16, V7.B16

// ENDINGS marks the line endings of a vector. It needs them spread in V16 and V17, and changes V8.
#define ENDINGS(bytes, marks) \
	VCMEQ V16.B16, bytes, V8.B16 \
	VCMEQ V17.B16, bytes, marks  \
	VORR  V8.B16, marks, marks

#define CRLF 0x0a0d

// func findRowsByVectors(base unsafe.Pointer, at, size int, stops *int32, width, wanted int, separator byte) (found int)
//
// R0 is the text, R1 the index of a block of 64 bytes, R3 the next stop, R6 the record's last stop, and R7 counts records.
// R8, R9 and R10 mark the block's line endings, separators and quotes, and R11 all up to the first line ending.
// From the block before, R13 is all ones within quotes, R14 is 1 at a cell's start, and R15 is 1 after a closing quote.
TEXT ·findRowsByVectors(SB), NOSPLIT, $0-64
	MOVD  base+0(FP), R0
	MOVD  at+8(FP), R1
	MOVD  size+16(FP), R2
	MOVD  stops+24(FP), R3
	MOVD  width+32(FP), R4
	MOVD  wanted+40(FP), R5
	MOVBU separator+48(FP), R12
	VMOVI $10, V16.B16
	VMOVI $13, V17.B16
	VMOVI $'"', V18.B16
	VDUP  R12, V19.B16
	MOVD  $0x8040201008040201, R12
	VDUP  R12, V20.D2
	MOVD  ZR, R7

record:
	ADD    R4<<2, R3, R6
	SUB    $1, R1, R12
	MOVW.P R12, 4(R3)
	MOVD   ZR, R13
	MOVD   $1, R14
	MOVD   ZR, R15

block:
	ADD  R0, R1, R12
	VLD1 (R12), [V0.B16, V1.B16, V2.B16, V3.B16]
	ENDINGS(V0.B16, V4.B16)
	ENDINGS(V1.B16, V5.B16)
	ENDINGS(V2.B16, V6.B16)
	ENDINGS(V3.B16, V7.B16)
	BITS(R8)
	EQUAL(V19.B16)
	BITS(R9)
	EQUAL(V18.B16)
	BITS(R10)
	SUB  $1, R8, R11
	EOR  R8, R11
	ORR  R13, R15, R12
	ORR  R10, R12
	CBZ  R12, separators

	// Each bit gets the parity of the quotes up to it, so R12 is what lies within them.
	EOR R10<<1, R10, R12
	EOR R12<<2, R12
	EOR R12<<4, R12
	EOR R12<<8, R12
	EOR R12<<16, R12
	EOR R12<<32, R12
	EOR R13, R12
	BIC R12, R9

	// R14 gathers what is wrong: an opening quote that starts no cell, a line ending within quotes, and text after them.
	ORR R9<<1, R14
	BIC R14, R10, R14
	ORR R8, R14
	AND R12, R14
	BIC R12, R10
	ORR R10<<1, R15
	BIC R9, R15
	BIC R8, R15
	ORR R15, R14
	TST R11, R14
	BNE done
	ASR $63, R12, R13
	LSR $63, R10, R15

separators:
	LSR $63, R9, R14
	AND R11, R9
	CBZ R9, counted

separator:
	RBIT   R9, R12
	CLZ    R12, R12
	ADD    R1, R12
	MOVW.P R12, 4(R3)
	SUB    $1, R9, R12
	AND    R12, R9
	CBNZ   R9, separator

counted:
	CMP    R6, R3
	CBZ    R8, longer
	BNE    done
	RBIT   R8, R12
	CLZ    R12, R12
	ADD    R12, R1
	MOVW.P R1, 4(R3)
	MOVHU  (R0)(R1), R12
	CMP    $CRLF, R12
	CINC   EQ, R1, R1
	ADD    $1, R1
	ADD    $1, R7
	CMP    R5, R7
	BGE    done
	CMP    R2, R1
	BLT    record

done:
	MOVD R7, found+56(FP)
	RET

longer:
	ADD $64, R1
	BLS block
	B   done

// LOAD puts the 16 bytes at an index of the text in V0.
#define LOAD(index) \
	ADD  R0, index, R11  \
	VLD1 (R11), [V0.B16]

// PASS moves an index to the first byte of V0 that is not zero. If there is none, it moves it by 16 and sets EQ.
#define PASS(index) \
	VMOV V0.D[0], R11       \
	VMOV V0.D[1], R12       \
	RBIT R11, R11           \
	RBIT R12, R12           \
	CLZ  R11, R11           \
	CLZ  R12, R12           \
	ADD  $64, R12           \
	CMP  $64, R11           \
	CSEL EQ, R12, R11, R11  \
	ADD  R11>>3, index      \
	CMP  $128, R11

// DIGITS moves R9 past up to 16 digits, as PASS does.
#define DIGITS \
	LOAD(R9)                      \
	VEOR  V21.B16, V0.B16, V0.B16 \
	VUMAX V22.B16, V0.B16, V0.B16 \
	VEOR  V22.B16, V0.B16, V0.B16 \
	PASS(R9)

// func followLinks(w *walk, start, from *place) *place
//
// R0 is the text, R1 the index of the place R6, R3 the record's stops, R4 the bytes of those, and R5 counts down records.
// R7 is a link and then where it leads. A value starts at R8 and ends at R9, and R10 is the stop after its cell.
TEXT ·followLinks(SB), NOSPLIT, $0-32
	VMOVI $10, V16.B16
	VMOVI $13, V17.B16
	VMOVI $2, V18.B16    // Flipping this bit puts the quote right after the control characters.
	VMOVI $0x20, V19.B16
	VMOVI $0x5c, V20.B16 // a backslash
	VMOVI $'0', V21.B16
	VMOVI $9, V22.B16
	MOVD  w+0(FP), R15
	MOVD  from+16(FP), R6
	MOVD  (walk_jsonCursor+jsonCursor_base)(R15), R0
	MOVD  (walk_jsonCursor+jsonCursor_size)(R15), R2
	MOVD  walk_at(R15), R1
	MOVD  walk_stops(R15), R3
	MOVD  walk_record(R15), R4
	ADD   R4<<2, R3
	MOVD  walk_perRecord(R15), R4
	LSL   $2, R4
	MOVD  walk_left(R15), R5

place:
	MOVD place_links(R6), R7

link:
	CBZ  R7, done
	MOVD link_length(R7), R8
	ADD  R1, R8
	MOVD R1, R9
	ADD  $link_text, R7, R13

compare:
	LOAD(R9)
	VLD1.P 16(R13), [V1.B16]
	VEOR   V1.B16, V0.B16, V0.B16
	PASS(R9)
	CSET   EQ, R12
	CMP    R8, R9
	BGE    matches
	CBNZ   R12, compare
	MOVD   link_other(R7), R7
	B      link

matches:
	MOVD  link_to(R7), R7
	CBZ   R7, ending
	MOVBU (R0)(R8), R13
	CMP   $'"', R13
	BNE   bare
	ADD   $1, R8, R9

text:
	LOAD(R9)
	VEOR  V18.B16, V0.B16, V1.B16
	VUMAX V19.B16, V1.B16, V1.B16
	VCMEQ V19.B16, V1.B16, V1.B16
	VCMEQ V20.B16, V0.B16, V0.B16
	VORR  V1.B16, V0.B16, V0.B16
	PASS(R9)
	BEQ   text
	MOVBU (R0)(R9), R13
	CMP   $'"', R13
	BNE   done
	ADD   $1, R9

plain:
	MOVD R9, R10
	MOVD place_size(R7), R9
	ADD  R8, R9
	CMP  R9, R10
	BEQ  member
	MOVD R10, R9
	SUB  R8, R10, R12
	CMP  $1, R5
	CSEL EQ, R12, ZR, R12
	MOVD R12, place_size(R7)

member:
	MOVD (place_member+member_position)(R7), R13

cell:
	CBZ  R13, passed
	ADD  R13<<2, R3, R13
	MOVW 4(R13), R12
	CMP  $const_absentEnd, R12
	BNE  done
	SUB  $1, R8
	STPW (R8, R10), (R13)

passed:
	MOVD R9, R1
	MOVD R7, R6
	B    place

bare:
	CMP   $'9', R13
	BHI   word
	CMP   $'-', R13
	CINC  EQ, R8, R14
	ADD   $1, R14, R9
	MOVBU (R0)(R14), R13
	CMP   $'0', R13
	BEQ   point          // No link starts with a digit, so a record is given up if one follows.
	MOVD  R14, R9

whole:
	DIGITS
	BEQ whole
	CMP R14, R9
	BEQ done

point:
	MOVBU (R0)(R9), R13
	CMP   $'.', R13
	BNE   exponent
	ADD   $1, R9
	MOVD  R9, R14

fraction:
	DIGITS
	BEQ   fraction
	CMP   R14, R9
	BEQ   done
	MOVBU (R0)(R9), R13

exponent:
	ORR $0x20, R13
	CMP $'e', R13
	BNE plain
	B   done

word:
	CMP   $'{', R13
	BEQ   object
	MOVWU (R0)(R8), R13
	ADD   $4, R8, R9
	MOVD  R8, R10
	CMPW  $0x6c6c756e, R13 // null
	BEQ   member
	CMPW  $0x65757274, R13 // true
	BEQ   plain
	CMPW  $0x736c6166, R13 // fals
	BNE   done
	MOVBU (R0)(R9), R13
	ADD   $1, R9
	CMP   $'e', R13
	BEQ   plain
	B     done

object:
	ADD  $1, R8, R9
	MOVD $const_unusualEnd, R10
	MOVD (place_member+member_position)(R7), R13
	MOVD place_inner(R7), R7
	CBNZ R7, cell
	B    done

ending:
	SUB   $1, R8
	MOVBU (R0)(R8), R13
	MOVD  R8, R1
	CMP   $10, R13
	BEQ   record

rest:
	LOAD(R8)
	ENDINGS(V0.B16, V0.B16)
	PASS(R8)
	BEQ   rest
	MOVHU (R0)(R8), R13
	CMP   $CRLF, R13
	CINC  EQ, R8, R1

record:
	// R8 is the first byte of the line ending, and R1 its last.
	ADD  R4, R3
	STPW (R8, R1), -4(R3)
	ADD  $1, R1
	MOVD start+8(FP), R6
	SUB  $1, R5
	CBZ  R5, done
	CMP  R2, R1
	BLT  place

done:
	MOVD walk_stops(R15), R4
	SUB  R4, R3
	LSR  $2, R3
	MOVD R3, walk_record(R15)
	MOVD R1, walk_at(R15)
	MOVD R5, walk_left(R15)
	MOVD R6, ret+24(FP)
	RET
