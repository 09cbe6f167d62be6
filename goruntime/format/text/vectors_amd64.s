#include "go_asm.h"
#include "textflag.h"

// SPREAD fills a vector with a byte, or with four.
#define SPREAD(value, vector) \
	MOVL         value, AX  \
	VMOVD        AX, X0     \
	VPBROADCASTB X0, vector

#define SPREAD4(value, vector) \
	MOVL         value, AX  \
	VMOVD        AX, X0     \
	VPBROADCASTD X0, vector

// BITS gives a mask a bit for each byte of Y2 and Y3. It changes R10.
#define BITS(mask) \
	VPMOVMSKB Y2, mask  \
	VPMOVMSKB Y3, R10   \
	SHLQ      $32, R10  \
	ORQ       R10, mask

// ENDINGS marks the line endings of a vector. It needs them spread in Y8 and Y9, and changes Y4.
#define ENDINGS(bytes, marks) \
	VPCMPEQB Y8, bytes, Y4    \
	VPCMPEQB Y9, bytes, marks \
	VPOR     Y4, marks, marks

#define CRLF 0x0a0d

// func findRowsByVectors(base unsafe.Pointer, at, size int, stops *int32, width, wanted int, separator byte) (found int)
//
// SI is the text, BX the index of a block of 64 bytes, DI the next stop, R8 the record's last stop, and R9 counts records.
// From the block before, R13 is all ones within quotes, R14 is 1 at a cell's start, and R15 is 1 after a closing quote.
TEXT ·findRowsByVectors(SB), NOSPLIT, $0-64
	SPREAD($10, Y8)
	SPREAD($13, Y9)
	SPREAD($'"', Y10)
	MOVBLZX  separator+48(FP), CX
	SPREAD(CX, Y11)
	VPCMPEQB X12, X12, X12
	MOVQ     base+0(FP), SI
	MOVQ     at+8(FP), BX
	MOVQ     stops+24(FP), DI
	MOVQ     width+32(FP), CX
	XORL     R9, R9

record:
	LEAL -1(BX), AX
	MOVL AX, (DI)
	LEAQ (DI)(CX*4), R8
	ADDQ $4, DI
	XORL R13, R13
	MOVL $1, R14
	XORL R15, R15

block:
	VMOVDQU  (SI)(BX*1), Y0
	VMOVDQU  32(SI)(BX*1), Y1
	ENDINGS(Y0, Y2)
	ENDINGS(Y1, Y3)
	BITS(DX)
	VPCMPEQB Y11, Y0, Y2
	VPCMPEQB Y11, Y1, Y3
	BITS(AX)
	VPCMPEQB Y10, Y0, Y2
	VPCMPEQB Y10, Y1, Y3
	BITS(R11)
	MOVQ     R13, R10
	ORQ      R15, R10
	ORQ      R11, R10
	JNZ      quoted

separators:
	BLSMSKQ DX, R10
	MOVQ    AX, R14
	ANDQ    R10, AX
	JZ      counted

separator:
	TZCNTQ AX, R10
	ADDL   BX, R10
	MOVL   R10, (DI)
	ADDQ   $4, DI
	BLSRQ  AX, AX
	JNZ    separator

counted:
	TZCNTQ DX, DX
	JCS    longer
	CMPQ   DI, R8
	JNE    done
	ADDQ   DX, BX
	MOVL   BX, (DI)
	ADDQ   $4, DI
	INCQ   R9
	INCQ   BX
	CMPW   -1(SI)(BX*1), $CRLF
	JEQ    feed

next:
	CMPQ R9, wanted+40(FP)
	JGE  done
	CMPQ BX, size+16(FP)
	JLT  record

done:
	VZEROUPPER
	MOVQ R9, found+56(FP)
	RET

feed:
	INCQ BX
	JMP  next

longer:
	SHRQ $63, R14
	ADDQ $64, BX
	CMPQ DI, R8
	JLS  block
	JMP  done

quoted:
	// A product without carries gives each bit the parity of the quotes up to it, so R12 is what lies within them.
	VMOVQ      R11, X2
	VPCLMULQDQ $0, X12, X2, X2
	VMOVQ      X2, R12
	XORQ       R13, R12
	ANDNQ      AX, R12, AX

	// R14 gathers what is wrong: an opening quote that starts no cell, a line ending within quotes, and text after them.
	LEAQ    (R14)(AX*2), R14
	ANDNQ   R11, R14, R14
	ORQ     DX, R14
	ANDQ    R12, R14
	ANDNQ   R11, R12, R11
	LEAQ    (R15)(R11*2), R15
	ANDNQ   R15, AX, R15
	ANDNQ   R15, DX, R15
	ORQ     R15, R14
	BLSMSKQ DX, R10
	TESTQ   R10, R14
	JNZ     done
	MOVQ    R12, R13
	SARQ    $63, R13
	MOVQ    R11, R15
	SHRQ    $63, R15
	JMP     separators

// DIGITS counts in R14 those that start at CX, and jumps to done if there are none.
#define DIGITS \
	VPADDB    (SI)(CX*1), Y13, Y0 \
	VPCMPGTB  Y14, Y0, Y0         \
	VPMOVMSKB Y0, AX              \
	TZCNTL    AX, R14             \
	JZ        done

// func followLinks(w *walk, start, from *place) *place
//
// SI is the text, BX the index of the place R8, DI the record's stops, R12 the bytes of those, and R10 counts down records.
// R9 is a link and then where it leads. A value starts at DX and ends at CX, and R14 is the stop after its cell.
TEXT ·followLinks(SB), NOSPLIT, $0-32
	SPREAD($10, Y8)
	SPREAD($13, Y9)
	SPREAD($0x82, Y10)   // Flipping these bits makes the quote and the control characters the least of signed bytes.
	SPREAD($0xa1, Y11)
	SPREAD($0x5c, Y12)   // a backslash
	SPREAD($0x50, Y13)   // Adding this does the same for the digits.
	SPREAD($0x89, Y14)
	MOVQ w+0(FP), R11
	MOVQ from+16(FP), R8
	MOVQ (walk_jsonCursor+jsonCursor_base)(R11), SI
	MOVQ walk_at(R11), BX
	MOVQ walk_stops(R11), DI
	MOVQ walk_record(R11), AX
	LEAQ (DI)(AX*4), DI
	MOVQ walk_perRecord(R11), R12
	SHLQ $2, R12
	MOVQ walk_left(R11), R10
	MOVL $1, R13

place:
	MOVQ    place_links(R8), R9
	VMOVDQU (SI)(BX*1), Y0

link:
	TESTQ     R9, R9
	JZ        done
	VPCMPEQB  link_text(R9), Y0, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	TZCNTL    AX, AX
	MOVQ      link_length(R9), DX
	CMPQ      AX, DX
	JLT       differs

matches:
	ADDQ  BX, DX
	MOVQ  link_to(R9), R9
	TESTQ R9, R9
	JZ    ending
	CMPB  (SI)(DX*1), $'"'
	JNE   bare
	LEAQ  2(DX), CX

text:
	VMOVDQU   -1(SI)(CX*1), Y0
	VPXOR     Y10, Y0, Y1
	VPCMPGTB  Y1, Y11, Y1
	VPCMPEQB  Y12, Y0, Y0
	VPOR      Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	TZCNTL    AX, AX
	JCS       longText
	ADDQ      AX, CX
	CMPB      -1(SI)(CX*1), $'"'
	JNE       done

plain:
	MOVQ    CX, R14
	MOVQ    place_size(R9), CX
	ADDQ    DX, CX
	CMPQ    CX, R14
	JEQ     member
	MOVQ    R14, CX
	MOVQ    R14, AX
	CMPQ    R10, $1
	CMOVQNE DX, AX
	SUBQ    DX, AX
	MOVQ    AX, place_size(R9)

member:
	MOVQ (place_member+member_position)(R9), AX

cell:
	TESTQ AX, AX
	JZ    passed
	CMPL  4(DI)(AX*4), $const_absentEnd
	JNE   done
	DECL  DX
	MOVL  DX, (DI)(AX*4)
	MOVL  R14, 4(DI)(AX*4)

passed:
	MOVQ CX, BX
	MOVQ R9, R8
	JMP  place

longText:
	ADDQ $32, CX
	JMP  text

differs:
	CMPL AX, $32
	JEQ  longLink

other:
	MOVQ link_other(R9), R9
	JMP  link

longLink:
	VMOVDQU   32(SI)(BX*1), Y1
	VPCMPEQB  (link_text+32)(R9), Y1, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	TZCNTL    AX, AX
	ADDL      $32, AX
	CMPQ      AX, DX
	JGE       matches
	JMP       other

bare:
	MOVQ DX, CX
	CMPB (SI)(DX*1), $'9'
	JHI  word
	CMPB (SI)(DX*1), $'-'
	JEQ  negative

number:
	// No link starts with a digit, so a record is given up if one follows a leading zero, or 32 others.
	DIGITS
	CMPB    (SI)(CX*1), $'0'
	CMOVQEQ R13, R14
	ADDQ    R14, CX
	MOVBLZX (SI)(CX*1), AX
	CMPL    AX, $'.'
	JEQ     fraction

exponent:
	ORL  $0x20, AX
	CMPL AX, $'e'
	JNE  plain
	JMP  done

negative:
	INCQ CX
	JMP  number

fraction:
	INCQ    CX
	DIGITS
	ADDQ    R14, CX
	MOVBLZX (SI)(CX*1), AX
	JMP     exponent

word:
	MOVL (SI)(DX*1), AX
	ADDQ $4, CX
	MOVQ DX, R14
	CMPL AX, $0x6c6c756e // null
	JEQ  member
	CMPB AX, $'{'
	JEQ  object
	CMPL AX, $0x65757274 // true
	JEQ  plain
	INCQ CX
	CMPL AX, $0x736c6166 // fals
	JNE  done
	CMPB 4(SI)(DX*1), $'e'
	JEQ  plain
	JMP  done

object:
	LEAQ  1(DX), CX
	MOVQ  $const_unusualEnd, R14
	MOVQ  (place_member+member_position)(R9), AX
	MOVQ  place_inner(R9), R9
	TESTQ R9, R9
	JNZ   cell
	JMP   done

rest:
	VMOVDQU   (SI)(DX*1), Y0
	ENDINGS(Y0, Y1)
	VPMOVMSKB Y1, AX
	TZCNTL    AX, AX
	LEAQ      (DX)(AX*1), DX
	JCS       rest
	MOVQ      DX, BX
	CMPW      (SI)(DX*1), $CRLF
	JNE       record
	INCQ      BX
	JMP       record

ending:
	DECQ DX
	CMPB (SI)(DX*1), $10
	JNE  rest
	MOVQ DX, BX

record:
	// DX is the first byte of the line ending, and BX its last.
	ADDQ R12, DI
	MOVL DX, -4(DI)
	MOVL BX, (DI)
	INCQ BX
	MOVQ start+8(FP), R8
	DECQ R10
	JZ   done
	CMPQ BX, (walk_jsonCursor+jsonCursor_size)(R11)
	JLT  place

done:
	VZEROUPPER
	SUBQ walk_stops(R11), DI
	SHRQ $2, DI
	MOVQ DI, walk_record(R11)
	MOVQ BX, walk_at(R11)
	MOVQ R10, walk_left(R11)
	MOVQ R8, ret+24(FP)
	RET

// Sixteen bytes of this, from the index n on, move the first n bytes of a vector to its end and clear the others.
DATA toEnd<>+0(SB)/8, $0x8080808080808080
DATA toEnd<>+8(SB)/8, $0x8080808080808080
DATA toEnd<>+16(SB)/8, $0x0706050403020100
DATA toEnd<>+24(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL toEnd<>(SB), RODATA|NOPTR, $32

// WHOLE reads in AX the DX digits at BX, and jumps to done if they are not that or are too much.
#define WHOLE \
	VPXOR      (SI)(BX*1), X8, X0  \
	VPSHUFB    (R13)(DX*1), X0, X0 \
	VPSUBUSB   X9, X0, X1          \
	VPTEST     X1, X1              \
	JNZ        done                \
	VPMADDUBSW X10, X0, X0         \
	VPMADDWD   X11, X0, X0         \
	VPACKUSDW  X0, X0, X0          \
	VPMADDWD   X12, X0, X0         \
	VMOVQ      X0, AX              \
	MOVL       AX, DX              \
	SHRQ       $32, AX             \
	IMULQ      $100000000, DX      \
	ADDQ       DX, AX              \
	CMPQ       AX, cells_most(R11) \
	JHI        done

// func fillIntegersByVectors(c *cells) int
//
// SI is the text, R8 the stops of a cell that starts at BX and has the length DX, DI its value's place, and CX counts down.
// A mark is stored before its value, which so covers it where there is to be none.
TEXT ·fillIntegersByVectors(SB), NOSPLIT, $0-16
	SPREAD4($0x30303030, Y8)
	SPREAD4($0x09090909, Y9)
	SPREAD4($0x010a010a, Y10) // These join neighbours, by 10, 100, 10,000 and 100,000,000.
	SPREAD4($0x00010064, Y11)
	SPREAD4($0x00012710, Y12)
	SPREAD4($100000000, Y13)
	LEAQ         toEnd<>(SB), R13
	MOVQ         c+0(FP), R11
	MOVQ         (cells_jsonCursor+jsonCursor_base)(R11), SI
	MOVQ         cells_stops(R11), R8
	MOVQ         cells_values(R11), DI
	MOVQ         cells_count(R11), CX
	MOVQ         cells_markAt(R11), R9
	MOVBLZX      cells_mark(R11), R10
	MOVQ         cells_spacing(R11), R12
	MOVQ         cells_stride(R11), R14
	VPBROADCASTQ cells_most(R11), Y14
	SUBQ         $2, CX
	JLT          singly

pair:
	// Two cells go at once until one is more than digits. The second starts after AX and has the length R15+1.
	MOVLQSX      (R8), BX
	MOVLQSX      (R8)(R14*1), AX
	MOVL         4(R8), DX
	MOVL         4(R8)(R14*1), R15
	SUBL         BX, DX
	SUBL         AX, R15
	SUBL         $2, DX
	SUBL         $2, R15
	VMOVDQU      1(SI)(BX*1), X0
	VINSERTI128  $1, 1(SI)(AX*1), Y0, Y0
	MOVL         DX, AX
	ORL          R15, AX
	CMPL         AX, $15
	JHI          singly
	VMOVDQU      1(R13)(DX*1), X1
	VINSERTI128  $1, 1(R13)(R15*1), Y1, Y1
	VPXOR        Y8, Y0, Y0
	VPSHUFB      Y1, Y0, Y0
	VPSUBUSB     Y9, Y0, Y2
	VPMADDUBSW   Y10, Y0, Y0
	VPMADDWD     Y11, Y0, Y0
	VPACKUSDW    Y0, Y0, Y0
	VPMADDWD     Y12, Y0, Y0
	VPMULUDQ     Y13, Y0, Y1
	VPSRLQ       $32, Y0, Y0
	VPADDQ       Y1, Y0, Y0
	VPCMPGTQ     Y14, Y0, Y1
	VPOR         Y2, Y1, Y1
	VPTEST       Y1, Y1
	JNZ          singly
	LEAQ         (DI)(R12*1), AX
	MOVB         R10, (DI)(R9*1)
	MOVB         R10, (AX)(R9*1)
	VEXTRACTI128 $1, Y0, X1
	CMPQ         cells_valueSize(R11), $4
	JEQ          narrow
	VMOVQ        X0, (DI)
	VMOVQ        X1, (AX)
	JMP          paired

narrow:
	VMOVD X0, (DI)
	VMOVD X1, (AX)

paired:
	LEAQ (R8)(R14*2), R8
	LEAQ (DI)(R12*2), DI
	SUBQ $2, CX
	JGE  pair

singly:
	ADDQ $2, CX
	JZ   done

cell:
	MOVLQSX (R8), BX
	MOVLQSX 4(R8), DX
	INCQ    BX
	SUBQ    BX, DX
	JLE     none
	CMPB    (SI)(BX*1), $'0'
	JCS     prefixed

positive:
	CMPQ DX, $16
	JHI  done
	WHOLE

store:
	MOVB R10, (DI)(R9*1)
	MOVL AX, (DI)
	CMPQ cells_valueSize(R11), $4
	JEQ  next
	MOVQ AX, (DI)

next:
	ADDQ R14, R8
	ADDQ R12, DI
	DECQ CX
	JNZ  cell

done:
	VZEROUPPER
	MOVQ cells_count(R11), AX
	SUBQ CX, AX
	MOVQ AX, ret+8(FP)
	RET

prefixed:
	CMPB (SI)(BX*1), $'"'
	JNE  signed
	INCQ BX
	SUBQ $2, DX
	JLE  done

signed:
	CMPB (SI)(BX*1), $'-'
	JNE  positive
	INCQ BX
	DECQ DX
	JZ   done
	CMPQ DX, $16
	JHI  done
	WHOLE
	NEGQ AX
	JMP  store

none:
	JLT  lacks
	CMPB cells_mayBeEmpty(R11), $0
	JNE  next
	JMP  done

lacks:
	CMPQ DX, $(const_absentEnd-1)
	JNE  done
	CMPB cells_mayLack(R11), $0
	JNE  next
	JMP  done
