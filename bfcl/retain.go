package bfcl

import (
	"unsafe"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/scoring"
)

// shed lets go of calls that take far more memory than their reply. The limits
// bound one reply, but a run keeps thousands, and [0]*500000 is 12 MB.
func shed(o *scoring.Outcome) {
	size := len(o.Reply.Text)
	for _, call := range o.Reply.ToolCalls {
		size += len(call.Name) + len(call.Arguments)
	}
	room := min(4<<10+32*size, 32<<10) + 4*size // a short reply has no use for 32 KiB
	for i := 0; i < len(o.Calls) && room >= 0; i++ {
		room = spend(room-len(o.Calls[i].Name), o.Calls[i].Args)
	}
	if room >= 0 {
		return
	}
	if o.Calls = nil; !o.Verdict.Valid { // its explanation refers to them
		o.Verdict = checker.Fail(o.Verdict.ErrorType, "%s", o.Verdict.Explain())
	}
}

// spend takes v's bytes from room, and stops counting once none is left.
func spend(room int, v value.Value) int {
	room -= int(unsafe.Sizeof(v)) + len(v.Text())
	if _, small := v.Int64(); !small && v.Kind() == value.KindInt {
		room -= v.BigInt().BitLen() / 8
	}
	for _, item := range v.Items() {
		if room = spend(room, item); room < 0 {
			break
		}
	}
	for _, e := range v.Entries() {
		if room = spend(spend(room, e.Key), e.Value); room < 0 {
			break
		}
	}
	return room
}
