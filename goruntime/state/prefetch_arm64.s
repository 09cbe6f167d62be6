#include "textflag.h"

// func prefetchPairs(places *uintptr, pairs int)
TEXT ·prefetchPairs(SB), NOSPLIT, $0-16
	MOVD places+0(FP), R0
	MOVD pairs+8(FP), R1

pair:
	LDP.P 16(R0), (R2, R3)
	PRFM  (R2), PLDL1KEEP
	PRFM  (R3), PLDL1KEEP
	SUBS  $1, R1
	BNE   pair
	RET
