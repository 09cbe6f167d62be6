#include "textflag.h"

// func prefetchPairs(places *uintptr, pairs int)
TEXT ·prefetchPairs(SB), NOSPLIT, $0-16
	MOVQ places+0(FP), SI
	MOVQ pairs+8(FP), CX

pair:
	MOVQ       (SI), AX
	MOVQ       8(SI), BX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	ADDQ       $16, SI
	DECQ       CX
	JNZ        pair
	RET
